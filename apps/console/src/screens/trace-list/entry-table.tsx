import type { Entry } from '@berth/contracts';
import type { KeyboardEvent } from 'react';
import { EntryRow, type Layout } from './entry-row.tsx';
import classes from './entry-table.module.css';
import type { FilterChanges } from '../../parts/traces/filters.ts';
import { keyOf } from './use-live-entries.ts';
import { ALL_REQUESTS, isInstant, type ListType, VIEWS } from '../../parts/traces/views.ts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, j: 1, k: -1 };

function moveFocus(event: KeyboardEvent<HTMLTableSectionElement>) {
  const step = STEPS[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const rows = [...event.currentTarget.rows];
  rows[rows.findIndex((row) => row.matches(':focus-within')) + step]?.querySelector('a')?.focus();
}

interface Props {
  type: ListType | undefined;
  entries: Entry[];
  onFilter: (changes: FilterChanges) => void;
}

export function EntryTable({ type, entries, onFilter }: Props) {
  const { subject } = type ? VIEWS[type] : ALL_REQUESTS;
  const layout: Layout = { hasTool: isInstant(type) || type === 'outbound', hasDuration: !isInstant(type) };
  return (
    <div className={classes.frame}>
      <table className={classes.table} aria-label="Entries">
        <thead>
          <tr>
            <th>{subject}</th>
            {layout.hasTool && <th className={classes.tool}>Tool</th>}
            <th className={classes.server}>{type === 'function' ? 'Function' : 'Server'}</th>
            <th className={classes.caller}>Caller</th>
            <th className={classes.session}>Session</th>
            {layout.hasDuration && <th className={classes.duration}>Duration</th>}
            <th className={classes.started}>{layout.hasDuration ? 'Started' : 'Time'}</th>
          </tr>
        </thead>
        <tbody onKeyDown={moveFocus}>
          {entries.map((entry) => (
            <EntryRow key={keyOf(entry)} entry={entry} onFilter={onFilter} {...layout} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

import type { ChartRange, Figures } from '@berth/contracts';
import { Link } from 'react-router';
import { formatLatency, formatShare } from '../../display/format.ts';
import type { FilterChanges } from '../../parts/traces/filters.ts';
import { useProject } from '../../session/project-scope.tsx';
import classes from './totals.module.css';

const PERCENTILES = ['p50', 'p95', 'p99'] as const;
const MEANINGS = { p50: 'Half were quicker', p95: '1 in 20 was slower', p99: '1 in 100 was slower' };

interface Props {
  total: Figures;
  range: ChartRange;
  /** Those under which the list holds what was counted. */
  filters: FilterChanges;
}

/** Each leads to the requests behind it. */
export function Totals({ total, range, filters }: Props) {
  const { paths } = useProject();
  const tile = (name: string, value: string, note: string, more = {}, isBad = false) => (
    <Link key={name} to={paths.entries({ ...filters, ...more })} className={classes.tile}>
      <span>{name}</span> <strong data-bad={isBad || undefined}>{value}</strong> <span>{note}</span>
    </Link>
  );
  return (
    <section className={classes.tiles} aria-label="Totals">
      {tile('Calls', total.calls.toLocaleString(), `In the last ${range}`)}
      {tile(
        'Errors',
        total.errors.toLocaleString(),
        `${formatShare(total.errors, total.calls)} of calls`,
        { status: 'error' },
        total.errors > 0,
      )}
      {tile(
        'Refused',
        total.refused.toLocaleString(),
        'Of the errors',
        { tag: 'refused' },
        total.refused > 0,
      )}
      {/* A percentile is right to about a tenth, so the filter starts a little below it. */}
      {PERCENTILES.map((name) =>
        tile(name, formatLatency(total[name]), MEANINGS[name], {
          min_ms: String(Math.floor((total[name] ?? 0) * 0.9)),
        }),
      )}
    </section>
  );
}

import type { SqlResult } from '@berth/contracts';
import { formatValue } from '../../display/format.ts';
import classes from './result-grid.module.css';

const LONGEST_CELL = 2000;

function Cell({ value }: { value: unknown }) {
  if (value === null || value === undefined) return <td className={classes.null}>NULL</td>;
  const text = formatValue(value);
  const shown = text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
  return <td title={shown}>{shown.replaceAll(/\r\n?|\n/g, '↵')}</td>;
}

interface Props {
  name: string;
  columns: { name: string; type?: string }[];
  rows: SqlResult['rows'];
}

export function ResultGrid({ name, columns, rows }: Props) {
  // Focusable, so that the keyboard can scroll it.
  return (
    <div className={classes.scroller} tabIndex={0}>
      <table className={classes.grid} aria-label={name}>
        <thead>
          <tr>
            {columns.map((column, at) => (
              <th key={at}>
                {column.name} <span>{column.type}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column, at) => (
                <Cell key={at} value={row[column.name]} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

import { useState } from 'react';

/**
 * While a list is held, its rows keep their places, and only their content is updated.
 * `hold` is undefined while it is not held, and changes when the reader asks for other rows.
 */
export function useHeldRows<T>(rows: T[], keyOf: (row: T) => string, hold: string | undefined): T[] {
  const [held, setHeld] = useState({ hold, rows });
  if (held.hold !== hold) setHeld({ hold, rows });
  // An empty list has no row that could move.
  if (hold === undefined || held.hold !== hold || held.rows.length === 0) return rows;
  const latest = new Map(rows.map((row) => [keyOf(row), row]));
  return held.rows.map((row) => latest.get(keyOf(row)) ?? row);
}

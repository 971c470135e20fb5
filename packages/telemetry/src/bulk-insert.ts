import { setImmediate as nextTurn } from 'node:timers/promises';

// A column goes as one string, split by the database. Array literals would escape every quote of the JSON.
const SEPARATOR = '\x1e';
// oxlint-disable-next-line no-control-regex -- PostgreSQL stores no NUL, and the separator must not occur
const UNSTORABLE = /[\0\x1e\p{Cs}]/gu;
export const storable = (text: string) => text.replace(UNSTORABLE, '\ufffd');

/** Yields to the event loop this often. It counts time, not rows, since one value may be a whole pack to compress. */
const TURN_MS = 0.5;

export type Columns<R> = Record<string, [type: string, value: (row: R) => string | number]>;

/** Joined to a statement, it lets that one commit without waiting for the disk. A power cut may lose the last traces. */
export const UNSYNCED = `set_config('synchronous_commit', 'off', true)`;

/** In `onConflict`, the existing row is `old`. Text must be `storable`. */
export async function insertAll<R>(
  { pool }: { pool: { query(text: string, values: string[]): Promise<unknown> } },
  table: string,
  columns: Columns<R>,
  rows: R[],
  onConflict = 'DO NOTHING',
): Promise<void> {
  if (rows.length === 0) return;
  const definitions = Object.values(columns);
  const arrays = definitions.map((_, index) => `(string_to_array($${index + 1}, E'\\x1e'))[2:]`);
  const names = Object.keys(columns);
  const values = definitions.map(([type], index) => `${names[index]}::${type}`);
  const columnTexts: string[] = [];
  let turnEnds = performance.now() + TURN_MS;
  for (const [, value] of definitions) {
    // Without a leading separator, one empty value would be read as no values.
    const cells: (string | number)[] = [''];
    for (const row of rows) {
      cells.push(value(row));
      if (performance.now() < turnEnds) continue;
      await nextTurn();
      turnEnds = performance.now() + TURN_MS;
    }
    columnTexts.push(cells.join(SEPARATOR));
  }
  await pool.query(
    `INSERT INTO ${table} AS old (${names.join()})
     SELECT ${values.join()} FROM ${UNSYNCED}, unnest(${arrays.join()}) AS given (${names.join()})
     ON CONFLICT ${onConflict}`,
    columnTexts,
  );
}

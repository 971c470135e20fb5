/** A schema's contents as text, and back. COPY would be quicker, but the embedded database cannot take it. */
import { SetupError } from '@berth/contracts';
import pg from 'pg';
import { columnsOf, qualified } from '../catalog.ts';

const BATCH_BYTES = 8 * 1024 * 1024;
const BATCH_ROWS = 2000;

/** Makes values print the same on every server, and turns off timeouts, for one transaction. */
export const DUMP_SETTINGS = `SET LOCAL datestyle = ISO; SET LOCAL intervalstyle = postgres; SET LOCAL timezone = 'UTC';
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

type Row = (string | null)[];

export type TableRecord =
  | { type: 'rows'; table: string; columns: string[]; rows: Row[] }
  | { type: 'sequence'; table: string; column: string; value: string };

async function* dumpRows(client: pg.ClientBase, schema: string, table: string): AsyncGenerator<TableRecord> {
  const from = qualified(schema, table);
  const columns = (await columnsOf(client, from)).map(({ name }) => name);
  const texts = columns.map((name) => `${pg.escapeIdentifier(name)}::text`);
  // A cursor counts rows and not bytes, so the widest row decides how many fit in a batch.
  const widths = texts.map((text) => `coalesce(octet_length(${text}), 0)::float8`);
  const measured = await client.query<{ widest: number | null }>(
    `SELECT max(${['1', ...widths].join(' + ')}) AS widest FROM ${from}`,
  );
  const widest = measured.rows[0]?.widest;
  if (!widest) return;
  const count = Math.min(BATCH_ROWS, Math.ceil(BATCH_BYTES / widest));
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${texts.join()} FROM ${from}`);
  for (;;) {
    const { rows } = await client.query<Row>({ text: `FETCH ${count} FROM backup`, rowMode: 'array' });
    if (rows.length > 0) yield { type: 'rows', table, columns, rows };
    if (rows.length < count) break;
  }
  await client.query('CLOSE backup');
}

/** For a transaction that has run `DUMP_SETTINGS`. */
export async function* dumpSchema(
  client: pg.ClientBase,
  schema: string,
  tables: string[],
): AsyncGenerator<TableRecord> {
  for (const table of tables) {
    yield* dumpRows(client, schema, table);
    const { rows } = await client.query<{ column: string; value: string | null }>(
      `SELECT attname AS column, pg_sequence_last_value(pg_get_serial_sequence($1::text, attname)::regclass)::text AS value
       FROM pg_attribute WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped`,
      [qualified(schema, table)],
    );
    for (const { column, value } of rows)
      if (value !== null) yield { type: 'sequence', table, column, value };
  }
}

/** The record gives only names and values. Types come from the catalog. */
export async function loadRecord(client: pg.ClientBase, schema: string, record: TableRecord): Promise<void> {
  const table = qualified(schema, record.table);
  if (record.type === 'sequence') {
    await client.query('SELECT setval(pg_get_serial_sequence($1, $2), $3)', [
      table,
      record.column,
      record.value,
    ]);
    return;
  }
  const types = new Map((await columnsOf(client, table)).map(({ name, type }) => [name, type]));
  const values = record.columns.map((name, index) => {
    const type = types.get(name);
    if (!type)
      throw new SetupError(
        `The backup has values for ${table}.${name}, but no such column. Use another backup.`,
      );
    return `(cells ->> ${index})::${type}`;
  });
  const columns = values.length > 0 ? `(${record.columns.map(pg.escapeIdentifier).join()})` : '';
  await client.query(
    `INSERT INTO ${table} ${columns} OVERRIDING SYSTEM VALUE SELECT ${values.join()} FROM jsonb_array_elements($1) AS cells`,
    [JSON.stringify(record.rows)],
  );
}

import pg from 'pg';

export interface Column {
  name: string;
  type: string;
}

export const qualified = (schema: string, table: string) =>
  [schema, table].map(pg.escapeIdentifier).join('.');

export async function hasTable(client: pg.ClientBase, name: string): Promise<boolean> {
  return (await client.query('SELECT WHERE to_regclass($1) IS NOT NULL', [name])).rowCount === 1;
}

/** The default is the session's current schema. */
export async function tablesOf(client: pg.ClientBase, schema?: string): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    'SELECT tablename AS name FROM pg_tables WHERE schemaname = coalesce($1, current_schema()) ORDER BY 1',
    [schema],
  );
  return rows.map(({ name }) => name);
}

/** Leaves out generated columns. */
export async function columnsOf(client: pg.ClientBase, table: string): Promise<Column[]> {
  const { rows } = await client.query<Column>(
    `SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum`,
    [table],
  );
  return rows;
}

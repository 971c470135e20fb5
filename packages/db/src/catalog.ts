import pg from 'pg';

export interface Column {
  name: string;
  /** As SQL spells it. */
  type: string;
}

export const qualified = (schema: string, table: string) =>
  [schema, table].map(pg.escapeIdentifier).join('.');

export async function hasTable(client: pg.ClientBase, name: string): Promise<boolean> {
  return (await client.query('SELECT WHERE to_regclass($1) IS NOT NULL', [name])).rowCount === 1;
}

/** Without a schema, those of the one in which the session makes its tables. */
export async function tablesOf(client: pg.ClientBase, schema?: string): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    'SELECT tablename AS name FROM pg_tables WHERE schemaname = coalesce($1, current_schema()) ORDER BY 1',
    [schema],
  );
  return rows.map(({ name }) => name);
}

/** Those that can be written: not the generated ones. */
export async function columnsOf(client: pg.ClientBase, table: string): Promise<Column[]> {
  const { rows } = await client.query<Column>(
    `SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum`,
    [table],
  );
  return rows;
}

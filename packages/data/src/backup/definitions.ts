/** A project's tables, read from the catalog as statements that the project itself could have sent. */
import pg from 'pg';
import { tablesIn } from '../roles.ts';

const SERIALS: Partial<Record<string, string>> = {
  smallint: 'smallserial',
  integer: 'serial',
  bigint: 'bigserial',
};

interface Column {
  table: string;
  name: string;
  type: string;
  collation: string | null;
  required: boolean;
  identity: '' | 'a' | 'd';
  generated: boolean;
  expression: string | null;
  /** The type of the sequence that it owns. */
  counter: string | null;
}

/** Its part of CREATE TABLE, and the changes that this cannot express. */
function definitionOf(column: Column): { clause: string; changes: string[] } {
  const { type, collation, identity, expression, counter, required } = column;
  const name = pg.escapeIdentifier(column.name);
  const alter = `ALTER TABLE ${pg.escapeIdentifier(column.table)} ALTER COLUMN ${name}`;
  const typed = collation ? `${type} COLLATE ${pg.escapeIdentifier(collation)}` : type;
  const plain = `${name} ${typed}${required ? ' NOT NULL' : ''}`;
  if (identity)
    return {
      clause: `${plain} GENERATED ${identity === 'a' ? 'ALWAYS' : 'BY DEFAULT'} AS IDENTITY`,
      changes: [],
    };
  // Before version 18, PostgreSQL has no virtual columns.
  if (column.generated) return { clause: `${plain} GENERATED ALWAYS AS (${expression}) STORED`, changes: [] };
  if (!counter || !expression?.startsWith('nextval('))
    return { clause: plain, changes: expression ? [`${alter} SET DEFAULT (${expression})`] : [] };
  return {
    clause: `${name} ${SERIALS[counter]}`,
    changes: [
      ...(counter === type ? [] : [`${alter} TYPE ${typed}`]),
      ...(required ? [] : [`${alter} DROP NOT NULL`]),
    ],
  };
}

/** What must be there before the rows. */
export async function tableDefinitions(
  client: pg.Client,
  projectId: string,
  tables: string[],
): Promise<string[]> {
  const { rows } = await client.query<Column>(
    `SELECT t.relname AS table, attname AS name, format_type(atttypid, atttypmod) AS type, attnotnull AS required,
       (SELECT collname FROM pg_collation WHERE oid = attcollation AND collname <> 'default') AS collation,
       attidentity::text AS identity, attgenerated <> '' AS generated, pg_get_expr(adbin, adrelid) AS expression,
       (SELECT format_type(seqtypid, NULL) FROM pg_sequence
        WHERE seqrelid = pg_get_serial_sequence(format('%I.%I', current_schema(), t.relname), attname)::regclass) AS counter
     FROM (SELECT c.oid, c.relname FROM ${tablesIn(projectId)}) t
       JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped
       LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
     ORDER BY t.relname, attnum`,
  );
  const columnsOf = Map.groupBy(rows, ({ table }) => table);
  // The longest name first, since a table's may be the one that another's sequence would take.
  return tables
    .toSorted((a, b) => b.length - a.length)
    .flatMap((table) => {
      const columns = (columnsOf.get(table) ?? []).map(definitionOf);
      const clauses = columns.map(({ clause }) => clause).join(', ');
      return [
        `CREATE TABLE ${pg.escapeIdentifier(table)} (${clauses})`,
        ...columns.flatMap(({ changes }) => changes),
      ];
    });
}

/** What comes after the rows: constraints and indexes, and last the foreign keys that need them. */
export async function constraintDefinitions(client: pg.Client, projectId: string): Promise<string[]> {
  const { rows } = await client.query<{ sql: string }>(
    `WITH t AS (SELECT c.oid, c.relname FROM ${tablesIn(projectId)})
     SELECT contype = 'f' AS is_last,
       format('ALTER TABLE %I ADD CONSTRAINT %I %s', relname, conname, pg_get_constraintdef(k.oid)) AS sql
     FROM t JOIN pg_constraint k ON conrelid = t.oid AND contype IN ('p', 'u', 'c', 'f')
     UNION ALL
     SELECT false, replace(pg_get_indexdef(indexrelid), format(' ON %I.%I ', current_schema(), relname), format(' ON %I ', relname))
     FROM t JOIN pg_index ON indrelid = t.oid
     WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = t.oid AND conindid = indexrelid AND contype IN ('p', 'u'))
     ORDER BY 1, 2`,
  );
  return rows.map(({ sql }) => sql);
}

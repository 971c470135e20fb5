import type { Preset, Table } from '@berth/contracts';
import pg from 'pg';
import { beginAs, quotedRolesOf, roleOf, tablesIn } from './roles.ts';

/** A preset is nothing but grants, so the database enforces it, and it follows a table that is renamed or dropped. */
export function grantsFor(projectId: string, name: string, preset: Preset): string {
  const { owner: schema, user, public: anyone } = quotedRolesOf(projectId);
  const table = `${schema}.${pg.escapeIdentifier(name)}`;
  return `REVOKE ALL ON ${table} FROM ${user}, ${anyone};
    ${preset === 'private' ? '' : `GRANT SELECT, INSERT ON ${table} TO ${user}`};
    ${preset === 'public_read' ? `GRANT SELECT ON ${table} TO ${anyone}` : ''};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA ${schema} TO ${user};
    ALTER DEFAULT PRIVILEGES IN SCHEMA ${schema} GRANT USAGE ON SEQUENCES TO ${user}`;
}

export async function applyPreset(
  client: pg.Client,
  projectId: string,
  name: string,
  preset: Preset,
): Promise<void> {
  await client.query(`${beginAs(projectId, 'owner')}; ${grantsFor(projectId, name, preset)}; COMMIT`);
}

export async function readTables(client: pg.Client, projectId: string): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT c.relname AS name,
       CASE WHEN has_table_privilege($1, c.oid, 'SELECT') THEN 'public_read'
            WHEN has_table_privilege($2, c.oid, 'SELECT') THEN 'shared' ELSE 'private' END AS preset,
       (SELECT coalesce(json_agg(json_build_object(
          'name', attname, 'type', format_type(atttypid, atttypmod), 'nullable', NOT attnotnull) ORDER BY attnum), '[]')
        FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns,
       coalesce(pg_total_relation_size(c.oid), 0)::float8 AS bytes
     FROM ${tablesIn(projectId)} ORDER BY 1`,
    [roleOf(projectId, 'public'), roleOf(projectId, 'user')],
  );
  return rows;
}

import type { Settings } from '@berth/contracts';
import { connectTo, DUMP_SETTINGS, type Session } from '@berth/db';
import type pg from 'pg';
import { createTablesDatabase, NO_SUCH_DATABASE, tablesConfigOf } from '../engines/postgres.ts';
import { actAs, quotedRolesOf, schemaOf } from '../roles.ts';

/** To PostgreSQL, as Berth's own user. Undefined if the database is one that Berth has yet to make. */
export async function connectToTables(
  { dataDatabaseUrl: dataUrl, databaseUrl: platformUrl, databaseSetting }: Settings,
  { create = false } = {},
): Promise<Session | undefined> {
  const urls = { dataUrl, platformUrl };
  const connect = () =>
    connectTo(tablesConfigOf(urls), dataUrl ? 'BERTH_DATA_DATABASE_URL' : databaseSetting);
  try {
    return await connect();
  } catch (error) {
    if (dataUrl || ((error as Error).cause as pg.DatabaseError | undefined)?.code !== NO_SUCH_DATABASE)
      throw error;
    if (!create) return undefined;
    await createTablesDatabase(urls);
    return await connect();
  }
}

export async function hasSchema(client: pg.Client, projectId: string): Promise<boolean> {
  return (
    (await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schemaOf(projectId)])).rowCount === 1
  );
}

/**
 * Gives the rest of the transaction only the project's rights. Logging in as its role would mean setting
 * the password, which a running Berth may derive from another key. Resolves to the SQL that undoes the grant.
 */
export async function becomeOwner(client: pg.Client, projectId: string): Promise<string> {
  const { owner } = quotedRolesOf(projectId);
  // SHOW, unlike SELECT, does not take the transaction's snapshot.
  const { rows } = await client.query<{ is_superuser: string }>('SHOW is_superuser');
  const needsGrant = rows[0]?.is_superuser !== 'on';
  if (needsGrant) await client.query(`GRANT ${owner} TO SESSION_USER`);
  await client.query(`${DUMP_SETTINGS}; ${actAs(projectId, 'owner')}`);
  return needsGrant ? `RESET ROLE; REVOKE ${owner} FROM SESSION_USER` : '';
}

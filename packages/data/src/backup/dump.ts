import { BerthError, type Preset } from '@berth/contracts';
import { dumpSchema, type TableRecord, tablesOf } from '@berth/db';
import pg from 'pg';
import { readTables } from '../presets.ts';
import { schemaOf } from '../roles.ts';
import { checkDefinition } from '../subset/check.ts';
import { constraintDefinitions, tableDefinitions } from './definitions.ts';
import { becomeOwner, hasSchema } from './session.ts';

export type ProjectRecord =
  | TableRecord
  | { type: 'project'; id: string }
  | { type: 'definition'; sql: string }
  | { type: 'preset'; table: string; preset: Preset };

/** One project's tables at one moment. `warn` hears now of whatever a restore would refuse. */
export async function* dumpProject(
  client: pg.Client,
  projectId: string,
  warn: (text: string) => void,
): AsyncGenerator<ProjectRecord> {
  if (!(await hasSchema(client, projectId))) return;
  const schema = schemaOf(projectId);
  const known = await tablesOf(client, schema);
  await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
  await becomeOwner(client, projectId);
  // TRUNCATE and ALTER TABLE pay no heed to a snapshot.
  if (known.length > 0)
    await client.query(`LOCK ${known.map(pg.escapeIdentifier).join()} IN ACCESS SHARE MODE`);
  const tables = await readTables(client, projectId);
  const names = tables.map(({ name }) => name);

  async function* define(statements: string[]): AsyncGenerator<ProjectRecord> {
    for (const sql of statements) {
      await checkDefinition(sql).catch((error: unknown) => {
        if (!(error instanceof BerthError)) throw error;
        warn(
          `A restore will refuse this in project ${projectId}: ${sql.slice(0, 200)}. ${error.message} Change it, and back up again.`,
        );
      });
      yield { type: 'definition', sql };
    }
  }

  yield { type: 'project', id: projectId };
  yield* define(await tableDefinitions(client, projectId, names));
  yield* dumpSchema(client, schema, names);
  yield* define(await constraintDefinitions(client, projectId));
  for (const { name, preset } of tables)
    if (preset !== 'private') yield { type: 'preset', table: name, preset };
  await client.query('ROLLBACK');
}

import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readSettings } from '@berth/contracts';
import { dumpProject } from '@berth/data';
import {
  appliedMigrations,
  dumpPlatform,
  hasTable,
  isUnderOneOf,
  readKeyEvidence,
  SAME_TEXT,
  type Session,
} from '@berth/db';
import { CliError } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { existingKeys, placeOfKey, writeKeyFile } from '../platform/key-file.ts';
import { markOf } from '../platform/keys.ts';
import { report, warn } from '../terminal/output.ts';
import { CLIENT_INFO } from '../version.ts';
import { writeBackup } from './file.ts';
import { type BackupRecord, FORMAT, keyFileOf } from './format.ts';
import { noInstallation, openSource } from './source.ts';

async function* recordsOf({ client }: Session, tables: Session | undefined): AsyncGenerator<BackupRecord> {
  yield* dumpPlatform(client);
  if (!(await hasTable(client, 'data_schemas'))) return;
  const { rows } = await client.query<{ id: string }>(
    'SELECT id FROM projects JOIN data_schemas ON project_id = id ORDER BY id',
  );
  await client.query('ROLLBACK');
  if (tables) for (const { id } of rows) yield* dumpProject(tables.client, id, warn);
  else if (rows.length > 0)
    warn('Projects have used tables, but no database of tables was found. Check BERTH_DATA_DATABASE_URL.');
}

export async function backup(file: string, options: JsonOption & { key: boolean }): Promise<void> {
  const key_file = options.key ? keyFileOf(file) : null;
  const taken = [file, key_file].find((path) => path && existsSync(path));
  if (taken) throw new CliError(`${taken} exists. Give another name, or remove it.`);
  if (!existsSync(dirname(file)))
    throw new CliError(`There is no folder ${dirname(file)}. Make it, or give another name.`);
  const settings = readSettings(process.env);
  await using opened = new AsyncDisposableStack();
  const { platform, tables } = await openSource(settings, opened);
  await platform.client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${SAME_TEXT}`);
  const migrations = await appliedMigrations(platform.client);
  if (migrations.length === 0) throw noInstallation();

  const evidence = await readKeyEvidence(platform.client);
  const inUse = (mark: string) => mark === evidence.mark || evidence.sealed.has(mark);
  const keys = (await existingKeys(settings)).filter((key, index) => index === 0 || inUse(markOf(key)));
  if (keys.length === 0)
    throw new CliError(
      "There is no master key here. Run this with the platform's BERTH_MASTER_KEY or BERTH_DATA_DIR.",
    );
  const marks = keys.map(markOf);
  if (!isUnderOneOf(marks, evidence))
    throw new CliError(
      `The database is under another master key than the one in ${placeOfKey(settings)}. Run this with the platform's.`,
    );
  if ([...evidence.sealed.keys()].some((mark) => !marks.includes(mark)))
    warn(
      'Some secrets are stored under another master key. To read them after a restore, put it in BERTH_OLD_MASTER_KEYS.',
    );

  const created_at = new Date().toISOString();
  const header = {
    berth_backup: FORMAT,
    release: CLIENT_INFO.version,
    created_at,
    migrations,
    key_marks: marks,
  };
  // The key first, so that no backup is ever there without it.
  if (key_file) await writeKeyFile(key_file, keys);
  await writeBackup(file, header, recordsOf(platform, tables)).catch(async (error: unknown) => {
    if (key_file) await rm(key_file, { force: true });
    throw error;
  });
  const { size: bytes } = await stat(file);
  const advice = key_file
    ? `Its master key is in ${key_file}. A restore needs both; store them apart, since together they open every secret.`
    : 'A restore also needs the master key.';
  report(
    options,
    { file, bytes, created_at, has_key: options.key, key_file },
    `Wrote ${file} (${Math.ceil(bytes / 1024)} KB). ${advice}`,
  );
}

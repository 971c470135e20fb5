import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readSettings } from '@berth/contracts';
import { dumpProject } from '@berth/data';
import { appliedMigrations, countSealed, dumpPlatform, hasTable, SAME_TEXT, type Session } from '@berth/db';
import { CliError } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { existingKeys, markOf } from '../platform/keys.ts';
import { report, warn } from '../terminal/output.ts';
import { CLIENT_INFO } from '../version.ts';
import { writeBackup } from './file.ts';
import { type BackupRecord, FORMAT } from './format.ts';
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
  if (existsSync(file)) throw new CliError(`${file} exists. Give another name, or remove it.`);
  if (!existsSync(dirname(file)))
    throw new CliError(`There is no folder ${dirname(file)}. Make it, or give another name.`);
  const settings = readSettings(process.env);
  await using opened = new AsyncDisposableStack();
  const { platform, tables } = await openSource(settings, opened);
  await platform.client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${SAME_TEXT}`);
  const migrations = await appliedMigrations(platform.client);
  if (migrations.length === 0) throw noInstallation();

  const sealed = await countSealed(platform.client);
  const keys = (await existingKeys(settings)).filter((key, index) => index === 0 || sealed.has(markOf(key)));
  if (keys.length === 0)
    throw new CliError(
      "There is no master key here. Run this with the platform's BERTH_MASTER_KEY or BERTH_DATA_DIR.",
    );
  const marks = keys.map(markOf);
  if ([...sealed.keys()].some((mark) => !marks.includes(mark)))
    warn(
      'Some secrets are stored under another master key. To read them after a restore, put it in BERTH_OLD_MASTER_KEYS.',
    );

  const created_at = new Date().toISOString();
  await writeBackup(
    file,
    {
      berth_backup: FORMAT,
      release: CLIENT_INFO.version,
      created_at,
      migrations,
      key_marks: marks,
      keys: options.key ? keys : [],
    },
    recordsOf(platform, tables),
  );
  const { size: bytes } = await stat(file);
  const advice = options.key
    ? 'It holds the master key, so guard it as you would every secret.'
    : 'It does not hold the master key, which a restore needs.';
  report(
    options,
    { file, bytes, created_at, has_key: options.key },
    `Wrote ${file} (${Math.ceil(bytes / 1024)} KB). ${advice}`,
  );
}

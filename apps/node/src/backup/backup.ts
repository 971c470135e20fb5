import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readSettings, SetupError } from '@berth/contracts';
import { dumpProject } from '@berth/data';
import {
  appliedMigrations,
  dumpPlatform,
  hasTable,
  usesOneOfKeys,
  readKeyEvidence,
  DUMP_SETTINGS,
  type Session,
} from '@berth/db';
import { existingKeys, keyLocation, writeKeyFile } from '../platform/key-file.ts';
import { markOf } from '../platform/keys.ts';
import { checkFolders, dumpFolders, foldersOf } from './dump-folders.ts';
import { writeBackup } from './file.ts';
import { type BackupRecord, FORMAT, keyFileOf } from './format.ts';
import { noInstallation, openSource } from './source.ts';

async function* rowsOf(
  { client }: Session,
  tables: Session | undefined,
  warn: BackupOptions['warn'],
): AsyncGenerator<BackupRecord> {
  yield* dumpPlatform(client);
  const { rows } = (await hasTable(client, 'data_schemas'))
    ? await client.query<{ id: string }>(
        'SELECT id FROM projects JOIN data_schemas ON project_id = id ORDER BY id',
      )
    : { rows: [] };
  await client.query('ROLLBACK');
  if (tables) for (const { id } of rows) yield* dumpProject(tables.client, id, warn);
  else if (rows.length > 0)
    warn('Projects have used tables, but no database of tables was found. Check BERTH_DATA_DATABASE_URL.');
}

interface BackupOptions {
  /** Writes the master key beside the backup. */
  withKey: boolean;
  /** Includes installed packages and volumes. */
  withFiles: boolean;
  /** Berth's version, for the header. */
  release: string;
  warn: (text: string) => void;
}

export async function backup(file: string, { withKey, withFiles, release, warn }: BackupOptions) {
  const key_file = withKey ? keyFileOf(file) : null;
  const taken = [file, key_file].find((path) => path && existsSync(path));
  if (taken) throw new SetupError(`${taken} exists. Give another name, or remove it.`);
  if (!existsSync(dirname(file)))
    throw new SetupError(`There is no folder ${dirname(file)}. Make it, or give another name.`);
  const settings = readSettings(process.env);
  await using opened = new AsyncDisposableStack();
  const { platform, tables } = await openSource(settings, opened);
  await platform.client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${DUMP_SETTINGS}`);
  const migrations = await appliedMigrations(platform.client);
  if (migrations.length === 0) throw noInstallation();

  const evidence = await readKeyEvidence(platform.client);
  const inUse = (mark: string) => mark === evidence.mark || evidence.sealed.has(mark);
  const keys = (await existingKeys(settings)).filter((key, index) => index === 0 || inUse(markOf(key)));
  if (keys.length === 0)
    throw new SetupError(
      "There is no master key here. Run this with the platform's BERTH_MASTER_KEY or BERTH_DATA_DIR.",
    );
  const marks = keys.map(markOf);
  if (!usesOneOfKeys(marks, evidence))
    throw new SetupError(
      `The database is under another master key than the one in ${keyLocation(settings)}. Run this with the platform's.`,
    );
  if ([...evidence.sealed.keys()].some((mark) => !marks.includes(mark)))
    warn(
      'Some secrets are stored under another master key. To read them after a restore, put it in BERTH_OLD_MASTER_KEYS.',
    );

  const folders = withFiles ? await foldersOf(platform) : undefined;
  if (folders) checkFolders(settings.filesDir, folders);
  async function* records() {
    yield* rowsOf(platform, tables, warn);
    if (folders) yield* dumpFolders(settings.filesDir, folders, warn);
  }

  const created_at = new Date().toISOString();
  const header = {
    berth_backup: FORMAT,
    release,
    created_at,
    migrations,
    key_marks: marks,
    ...(!withFiles && { without_files: true }),
  };
  // The key first, so that no backup is ever there without it.
  if (key_file) await writeKeyFile(key_file, keys);
  await writeBackup(file, header, records()).catch(async (error: unknown) => {
    if (key_file) await rm(key_file, { force: true });
    throw error;
  });
  const { size: bytes } = await stat(file);
  return { file, bytes, created_at, has_key: withKey, has_files: withFiles, key_file };
}

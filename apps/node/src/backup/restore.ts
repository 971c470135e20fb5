import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { BerthError, readSettings, type Settings, SetupError } from '@berth/contracts';
import { connectToTables, embeddedTablesDir, ProjectLoader } from '@berth/data';
import {
  compareMigrations,
  connectTo,
  openEmbedded,
  PlatformLoader,
  readMigrations,
  type Session,
} from '@berth/db';
import { messageOf } from '../errors.ts';
import { existingKeys, masterKeyFile, keyLocation, readKeyFile, writeKeyFile } from '../platform/key-file.ts';
import { markOf } from '../platform/keys.ts';
import { readBackup, verifyBackup } from './file.ts';
import { FolderLoader } from './folder-loader.ts';
import { type Header, isFileRecord, keyFileOf } from './format.ts';

async function requireKnownSchema({ migrations, release }: Header): Promise<void> {
  const { unknown, edited } = compareMigrations(migrations, await readMigrations());
  const mismatch = unknown ?? edited;
  if (mismatch) {
    throw new SetupError(
      `The backup was made by a newer or different release of Berth (${release}): this one lacks its migration ${mismatch.name}. Upgrade, and restore it then.`,
    );
  }
}

/** The keys to write to `master.key`: none if the installation has the right ones. */
async function keysToSave(file: string, header: Header, settings: Settings): Promise<string[]> {
  const opensBackup = (keys: string[]) => header.key_marks.every((mark) => keys.map(markOf).includes(mark));
  const own = await existingKeys(settings);
  if (own.length > 0 && opensBackup(own)) return [];
  const beside = keyFileOf(file);
  const keys = header.keys?.length ? header.keys : await readKeyFile(beside);
  if (own.length > 0) {
    const place = keyLocation(settings);
    const orElse = opensBackup(keys)
      ? ` Or remove ${place}, and the restore writes the backup's key to master.key.`
      : '';
    throw new SetupError(
      `The backup was made under another master key than the one in ${place}. Use that key, or add it to BERTH_OLD_MASTER_KEYS.${orElse}`,
    );
  }
  if (keys.length > 0 && opensBackup(keys)) return keys;
  const cause =
    keys.length > 0
      ? `${beside} holds another master key than the backup's.`
      : `The backup does not hold its master key, and there is no ${beside}.`;
  throw new SetupError(
    `${cause} Put its key file there, or set BERTH_MASTER_KEY to the key that it was made under.`,
  );
}

async function openTables(settings: Settings): Promise<Session> {
  const isOnServer = settings.dataDatabaseUrl ?? settings.databaseUrl;
  const session = isOnServer ? await connectToTables(settings, { create: true }) : undefined;
  return session ?? (await openEmbedded(embeddedTablesDir(settings.dataDir)));
}

const INSUFFICIENT_PRIVILEGE = '42501';

/** A database's error has fields that quote rows, so only its message is shown. */
function explained(error: unknown): unknown {
  if (!(error instanceof BerthError) && !(error instanceof Error && 'severity' in error)) return error;
  if ((error as { code?: unknown }).code === INSUFFICIENT_PRIVILEGE)
    return new SetupError(
      `Nothing was restored: ${messageOf(error)}. Berth's PostgreSQL user needs CREATEROLE and CREATEDB.`,
    );
  return new SetupError(
    `Nothing was restored, because a part of the backup was refused: ${messageOf(error)}`,
  );
}

export async function restore(file: string, warn: (text: string) => void) {
  const settings = readSettings(process.env);
  const { databaseUrl, dataDir } = settings;
  // The file is read twice, so it cannot be a pipe.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new SetupError(`${file} is not a file. Give the one that \`berth backup\` wrote.`);
  const header = await verifyBackup(file);
  await requireKnownSchema(header);
  const keys = await keysToSave(file, header, settings);

  await using opened = new AsyncDisposableStack();
  const { client } = opened.use(
    databaseUrl
      ? await connectTo({ connectionString: databaseUrl }, settings.databaseSetting)
      : await openEmbedded(dataDir),
  );
  const folders = new FolderLoader(settings.filesDir);
  let projects: ProjectLoader | undefined;
  let migrated: string[];
  let interrupted: number;
  try {
    const platform = await PlatformLoader.begin(client, header.migrations);
    for await (const record of readBackup(file)) {
      if ('berth_backup' in record) continue;
      if (isFileRecord(record)) await folders.load(record);
      else if (!projects && (record.type === 'rows' || record.type === 'sequence'))
        await platform.load(record);
      else await (projects ??= new ProjectLoader(opened.use(await openTables(settings)).client)).load(record);
    }
    await folders.commit();
    await projects?.commit();
    // Before the commit. Otherwise, after a crash between the two, the database would have no key.
    if (keys.length > 0) await writeKeyFile(masterKeyFile(dataDir), keys);
    ({ migrated, interrupted } = await platform.commit());
  } catch (error) {
    await projects
      ?.undo()
      .catch((cause: unknown) => warn(`Projects' tables could not be removed again: ${messageOf(cause)}`));
    await folders
      .undo()
      .catch((cause: unknown) => warn(`Files could not be removed again: ${messageOf(cause)}`));
    if (keys.length > 0) await rm(masterKeyFile(dataDir), { force: true });
    throw explained(error);
  }

  if (header.without_files)
    warn(
      `The backup was made with --no-files. Put a copy of the folder of files at ${settings.filesDir}, or deploy process servers again.`,
    );
  const key_file = keys.length > 0 ? masterKeyFile(dataDir) : null;
  return { created_at: header.created_at, migrated, interrupted, key_file };
}

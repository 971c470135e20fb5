import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { BerthError, readSettings, type Settings } from '@berth/contracts';
import { connectToTables, embeddedTablesDir, ProjectLoader } from '@berth/data';
import {
  compareMigrations,
  connectTo,
  openEmbedded,
  PlatformLoader,
  readMigrations,
  type Session,
} from '@berth/db';
import { CliError, messageOf } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { existingKeys, markOf, masterKeyFile, saveKeys } from '../platform/keys.ts';
import { report, warn } from '../terminal/output.ts';
import { readBackup, verifyBackup } from './file.ts';
import type { Header } from './format.ts';

async function requireKnownSchema({ migrations, release }: Header): Promise<void> {
  const { unknown, edited } = compareMigrations(migrations, await readMigrations());
  const stranger = unknown ?? edited;
  if (stranger) {
    throw new CliError(
      `The backup was made by a newer or different release of Berth (${release}): this one lacks its migration ${stranger.name}. Upgrade, and restore it then.`,
    );
  }
}

/** The keys to write to `master.key`: none if the installation has the right ones. */
async function keysToSave({ keys, key_marks }: Header, settings: Settings): Promise<string[]> {
  const own = (await existingKeys(settings)).map(markOf);
  if (own.length === 0) {
    if (keys.length > 0) return keys;
    throw new CliError(
      'The backup does not hold its master key. Set BERTH_MASTER_KEY to the one that it was made under.',
    );
  }
  if (key_marks.every((mark) => own.includes(mark))) return [];
  const place = settings.masterKey ? 'BERTH_MASTER_KEY' : masterKeyFile(settings.dataDir);
  const orElse =
    keys.length > 0 ? ` Or remove ${place}, and the restore writes the backup's key to master.key.` : '';
  throw new CliError(
    `The backup was made under another master key than the one in ${place}. Use that key, or add it to BERTH_OLD_MASTER_KEYS.${orElse}`,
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
    return new CliError(
      `Nothing was restored: ${messageOf(error)}. Berth's PostgreSQL user needs CREATEROLE and CREATEDB.`,
    );
  return new CliError(`Nothing was restored, because a part of the backup was refused: ${messageOf(error)}`);
}

export async function restore(file: string, options: JsonOption): Promise<void> {
  const settings = readSettings(process.env);
  const { databaseUrl, dataDir } = settings;
  // It is read twice, so a pipe will not do.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new CliError(`${file} is not a file. Give the one that \`berth backup\` wrote.`);
  const header = await verifyBackup(file);
  await requireKnownSchema(header);
  const keys = await keysToSave(header, settings);

  await using opened = new AsyncDisposableStack();
  const { client } = opened.use(
    databaseUrl
      ? await connectTo({ connectionString: databaseUrl }, 'DATABASE_URL')
      : await openEmbedded(dataDir),
  );
  let projects: ProjectLoader | undefined;
  let migrated: string[];
  try {
    const platform = await PlatformLoader.begin(client, header.migrations);
    for await (const record of readBackup(file)) {
      if ('berth_backup' in record) continue;
      if (!projects && (record.type === 'rows' || record.type === 'sequence')) await platform.load(record);
      else await (projects ??= new ProjectLoader(opened.use(await openTables(settings)).client)).load(record);
    }
    await projects?.commit();
    // Before the commit, or a crash between the two would have the first start make up a key.
    if (keys.length > 0) await saveKeys(dataDir, keys);
    migrated = await platform.commit();
  } catch (error) {
    await projects
      ?.undo()
      .catch((cause: unknown) => warn(`Projects' tables could not be removed again: ${messageOf(cause)}`));
    if (keys.length > 0) await rm(masterKeyFile(dataDir), { force: true });
    throw explained(error);
  }

  const key_file = keys.length > 0 ? masterKeyFile(dataDir) : null;
  const sentences = [
    `Restored the backup of ${header.created_at}.`,
    migrated.length > 0 && `Applied newer migrations: ${migrated.join(', ')}.`,
    key_file && `Its master key is in ${key_file}.`,
    'Now start Berth.',
  ];
  report(options, { created_at: header.created_at, migrated, key_file }, sentences.filter(Boolean).join(' '));
}

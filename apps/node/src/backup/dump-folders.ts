import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '@berth/contracts';
import { hasTable, installPath, type Session, volumePath } from '@berth/db';
import { readFolder, VOLUME_FOLDERS } from '@berth/sandbox';
import { messageOf } from '../errors.ts';
import type { FileRecord } from './format.ts';

/** The folders that a snapshot of the database refers to. */
export interface Folders {
  installs: string[];
  /** A volume that was never written to may have no folder yet. */
  volumes: { path: string; isWritten: boolean }[];
}

export async function foldersOf({ client }: Session): Promise<Folders> {
  if (!(await hasTable(client, 'installs'))) return { installs: [], volumes: [] };
  const installs = await client.query<{ tenant_id: string; id: string }>(
    'SELECT tenant_id, id FROM installs WHERE id IN (SELECT install_id FROM versions) ORDER BY id',
  );
  const volumes = await client.query<{ server_id: string; id: string; state: string }>(
    `SELECT server_id, id, CASE WHEN bytes > 0 THEN 'written' ELSE 'new' END AS state FROM volumes ORDER BY id`,
  );
  return {
    installs: installs.rows.map(({ tenant_id, id }) => installPath(tenant_id, id)),
    volumes: volumes.rows.map(({ server_id, id, state }) => ({
      path: volumePath(server_id, id),
      isWritten: state === 'written',
    })),
  };
}

/** Throws if `filesDir` seems to be the wrong folder. Otherwise returns the missing volumes. */
export function checkFolders(filesDir: string, { installs, volumes }: Folders): string[] {
  const isMissing = (path: string) => !existsSync(join(filesDir, path));
  const written = volumes.filter(({ isWritten }) => isWritten).map(({ path }) => path);
  const lost = written.filter(isMissing);
  // A volume may have been reset a moment ago, so a few that are missing do not show a wrong folder.
  const missing =
    installs.length === 0 && lost.length === written.length ? lost[0] : installs.find(isMissing);
  if (missing === undefined) return lost;
  throw new SetupError(
    `Nothing was written, because the files of process servers are not here: there is no ${join(filesDir, missing)}. Run this where the workers' folder of files is mounted, with their BERTH_FILES_DIR. If a server or version was deleted just now, run it again. --no-files leaves all files out.`,
  );
}

async function* dumpFolder(filesDir: string, path: string, without: string[]): AsyncGenerator<FileRecord> {
  try {
    for await (const { entry, content = [] } of readFolder(join(filesDir, path), without)) {
      if (entry.depth === 0) yield { type: 'folder', path };
      yield { type: 'entry', entry };
      for await (const chunk of content) yield { type: 'bytes', base64: chunk.toString('base64') };
    }
  } catch (error) {
    throw new SetupError(
      `Nothing was written, because ${join(filesDir, path)} could not be read: ${messageOf(error)}. Run this as the user that Berth runs as.`,
    );
  }
}

export async function* dumpFolders(
  filesDir: string,
  folders: Folders,
  warn: (text: string) => void,
): AsyncGenerator<FileRecord> {
  for (const { path } of folders.volumes) yield* dumpFolder(filesDir, path, [VOLUME_FOLDERS.work]);
  for (const path of folders.installs) yield* dumpFolder(filesDir, path, []);
  // Checked again, since a folder may have been removed while it was read.
  const lost = checkFolders(filesDir, folders);
  if (lost.length > 0)
    warn(
      `Volumes that were deleted during the backup, or are missing from ${filesDir}, will be empty or partial after a restore: ${lost.length}, such as ${lost[0]}.`,
    );
}

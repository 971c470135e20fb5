import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { syncPath, syncTree } from '../durable-files.ts';
import { type FileObserver, SyncingFileSystem } from './file-system.ts';

/** How PGlite leaves PostgreSQL's main loop after an ordinary error. */
const ERROR_STATUS = 100;

const SETTINGS = [
  // The default, `fdatasync`, does nothing in PGlite.
  'wal_sync_method=fsync',
  // Its `posix_fallocate` reserves nothing, so a full disk would be noticed only at a checkpoint.
  'file_extend_method=write_zeros',
  'min_wal_size=32MB',
  'max_wal_size=160MB',
];
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

/** Created under another name, so that an interrupted first start leaves no partial database. */
async function create(directory: string): Promise<void> {
  const unfinished = `${directory}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await syncTree(unfinished);
  await rename(unfinished, directory);
  await syncPath(dirname(directory));
}

/** PGlite swallows a panic, such as over a log that cannot be written, and then tries again for ever. */
function exitOnPanic({ Module }: PGlite): void {
  const step = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: unknown }).status === ERROR_STATUS) throw error;
      process.exit(1);
    }
  };
}

/** Opens the database, and makes it if there is none. A commit is on the disk before it is answered. */
export async function openPGlite(directory: string, observer: FileObserver): Promise<PGlite> {
  if (!existsSync(directory)) await create(directory);
  const database = await PGlite.create({
    fs: new SyncingFileSystem(directory, observer),
    startParams: START_PARAMS,
    onStderr(line) {
      // Its other messages may quote rows.
      if (/^\S+ \S+ \S+ \[\d+\] PANIC: /.test(line)) console.error(line);
      return true;
    },
  });
  exitOnPanic(database);
  // All connections share one session, so none can have a search path of its own, as BullMQ's would.
  await database.exec(`SET search_path = public, bullmq; SET timezone = 'UTC'`);
  return database;
}

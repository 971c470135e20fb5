/** The embedded database's process: `main.js <data directory> <socket directory> <reserve in MB> [untrusted]`. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { unlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { makeDurableDirectory } from '../durable-files.ts';
import { Bridge } from './bridge.ts';
import { lockWorkingDirectory } from './directory-lock.ts';
import { Disk, MB, reserveOn, SEGMENT_ROOM_BYTES } from './disk.ts';
import { openPGlite } from './open-pglite.ts';
import { Heartbeat, HEARTBEAT_MS } from './heartbeat.ts';
import { ADDRESS_FILE, type ChildReport } from './supervisor.ts';
import { Upkeep } from './upkeep.ts';

const UPKEEP_MS = 1000;
const NEW_DATABASE_MB = 64;

const [dataDir = '', socketDir = '', reserveMb = '0', untrusted] = process.argv.slice(2);
const report = (message: ChildReport) => new Promise((resolve) => process.send?.(message, resolve));
async function refuse(reason: string, isFull = false): Promise<never> {
  await report({ ready: false, reason, isFull });
  process.exit(1);
}
let close = async () => {};
const end = () => void close().finally(() => process.exit(0));
// The parent may have exited while this module's imports were loading.
if (!process.connected) process.exit(0);
process.once('disconnect', end);
// A service manager signals every process at once, and the platform needs its database until it has drained.
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => {});

const workerData = { owner: process.ppid, isUntrusted: untrusted !== undefined };
new Worker(new URL('./watchdog.js', import.meta.url), { workerData });

await makeDurableDirectory(dataDir);
process.chdir(dataDir);
if (!(await lockWorkingDirectory()))
  await refuse(`Another Berth is using ${dataDir}. Stop it, or give this one its own BERTH_DATA_DIR.`);

const directory = join(dataDir, 'postgres');
const disk = new Disk(dataDir, reserveOn(dataDir, Number(reserveMb)));
disk.makeRoomToStart();
if (!existsSync(directory) && disk.freeBytes < NEW_DATABASE_MB * MB)
  await refuse(
    `A new database in ${dataDir} needs ${NEW_DATABASE_MB} MB, and its disk has less. Free some space.`,
    true,
  );

let upkeep: Upkeep | undefined = undefined;
const heartbeat = new Heartbeat(() => upkeep?.isFull ?? false);
const database = await openPGlite(directory, {
  onProgress: () => heartbeat.beatIfDue(),
  onLogWritten: (bytes) => upkeep?.onLogWritten(bytes),
  mayWrite: (bytes, growsFile) => disk.mayWrite(bytes, growsFile),
}).catch((error: Error) =>
  disk.freeBytes < SEGMENT_ROOM_BYTES
    ? refuse(
        `The disk of ${dataDir} is too full for its database to start. Free ${NEW_DATABASE_MB} MB.`,
        true,
      )
    : refuse(
        `The database in ${dataDir} does not start (${error.message}). If it is damaged, restore a backup.`,
      ),
);
const chores = (upkeep = new Upkeep(database, disk, directory));
await Promise.all([chores.checkDisk(), disk.writeFillerFiles()]);
const bridge = new Bridge(database, chores);
const socket = join(socketDir, '.s.PGSQL.5432');
await unlink(socket).catch(() => {});
await once(createServer((client) => bridge.serve(client)).listen(socket), 'listening');
await writeFile(ADDRESS_FILE, socketDir, { mode: 0o600 });

heartbeat.beat();
setInterval(() => heartbeat.beat(), HEARTBEAT_MS);
close = () => bridge.exclusively(() => database.close());
await report({ ready: true });

while (process.connected) {
  await bridge.exclusively(() => chores.tick()).catch(console.error);
  await disk.writeFillerFiles();
  await sleep(UPKEEP_MS);
}

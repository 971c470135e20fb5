/** The embedded database's process: `main.js <data directory> <socket directory> [untrusted]`. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, unlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { Bridge } from './bridge.ts';
import { lockWorkingDirectory } from './directory-lock.ts';
import { ADDRESS_FILE, type ChildReport } from './supervisor.ts';

const VACUUM_EVERY_MS = 10 * 60_000;

const [dataDir = '', socketDir = '', untrusted] = process.argv.slice(2);
const report = (message: ChildReport) => new Promise((resolve) => process.send?.(message, resolve));
let close = async () => {};
const end = () => void close().finally(() => process.exit(0));
// The owner may have gone while this module's imports were loading.
if (!process.connected) process.exit(0);
process.once('disconnect', end);
// A service manager signals every process at once, and the platform needs its database until it has drained.
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => {});

if (untrusted) new Worker(new URL('./minder.js', import.meta.url), { workerData: process.ppid });

await mkdir(dataDir, { recursive: true, mode: 0o700 });
process.chdir(dataDir);
if (!(await lockWorkingDirectory())) {
  await report({
    ready: false,
    reason: `Another Berth is using ${dataDir}. Stop it, or give this one its own BERTH_DATA_DIR.`,
  });
  process.exit(1);
}

const directory = join(dataDir, 'postgres');
if (!existsSync(directory)) {
  // Made aside, so that a first start that is cut short leaves nothing half-made in place.
  const unfinished = `${directory}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  await rename(unfinished, directory);
}

const database = await PGlite.create(directory);
// All connections share one session, so none can have a search path of its own, as BullMQ's would.
await database.exec(`SET search_path = public, bullmq; SET timezone = 'UTC'`);
const bridge = new Bridge(database);
const socket = join(socketDir, '.s.PGSQL.5432');
await unlink(socket).catch(() => {});
await once(createServer((client) => bridge.serve(client)).listen(socket), 'listening');
await writeFile(ADDRESS_FILE, socketDir, { mode: 0o600 });
// PGlite has neither autovacuum nor a checkpointer.
setInterval(() => {
  bridge
    .exclusively(async () => {
      await database.exec('VACUUM (ANALYZE)');
      await database.exec('CHECKPOINT');
    })
    .catch(console.error);
}, VACUUM_EVERY_MS);

close = () => bridge.exclusively(() => database.close());
await report({ ready: true });

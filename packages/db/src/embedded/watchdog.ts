/** Kills the database's process if its parent exits or it uses too much memory. The main thread may be stuck in a statement. */
import { workerData } from 'node:worker_threads';

const MOST_RESIDENT_BYTES = 1536 * 1024 * 1024;
/** A database that is not stuck closes by itself in this time. */
const ORPHAN_MS = 2000;

const { owner, isUntrusted } = workerData as { owner: number; isUntrusted: boolean };
let ownedAt = performance.now();

setInterval(
  () => {
    if (process.ppid === owner) ownedAt = performance.now();
    const isTooLarge = isUntrusted && process.memoryUsage.rss() > MOST_RESIDENT_BYTES;
    if (isTooLarge || performance.now() - ownedAt > ORPHAN_MS) process.kill(process.pid, 'SIGKILL');
  },
  isUntrusted ? 50 : 250,
);

/** A thread beside a database whose own may be stuck in a statement, and so notice nothing. */
import { workerData } from 'node:worker_threads';

const MOST_RESIDENT_BYTES = 1536 * 1024 * 1024;
/** One that is not stuck closes by itself in this time. */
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

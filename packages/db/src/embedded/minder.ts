/** A thread beside a database whose own may be stuck in a tenant's statement, and so notice nothing. */
import { workerData } from 'node:worker_threads';

const MOST_RESIDENT_BYTES = 1536 * 1024 * 1024;
const CHECK_MS = 50;
/** One that is not stuck closes by itself in this time. */
const ORPHAN_MS = 2000;

const owner = workerData as number;
let ownedAt = performance.now();

setInterval(() => {
  if (process.ppid === owner) ownedAt = performance.now();
  if (performance.now() - ownedAt > ORPHAN_MS || process.memoryUsage.rss() > MOST_RESIDENT_BYTES)
    process.kill(process.pid, 'SIGKILL');
}, CHECK_MS);

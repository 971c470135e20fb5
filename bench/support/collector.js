// Loaded into a node by NODE_OPTIONS. On SIGUSR2 it collects its garbage, and saves how many bytes it still holds.
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

process.on('SIGUSR2', () => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const path = join(process.env.BERTH_DATA_DIR, 'held');
  writeFileSync(`${path}.part`, String(heapUsed + external));
  renameSync(`${path}.part`, path);
});

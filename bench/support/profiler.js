// Loaded into a node by NODE_OPTIONS. One SIGUSR2 starts V8's profiler, and the next saves what it found.
import { renameSync, writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';

let session;

async function toggle() {
  if (session) {
    const path = join(process.env.BERTH_DATA_DIR, `${process.pid}.cpuprofile`);
    writeFileSync(`${path}.part`, JSON.stringify((await session.post('Profiler.stop')).profile));
    return renameSync(`${path}.part`, path);
  }
  session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
}

process.on('SIGUSR2', () => void toggle());

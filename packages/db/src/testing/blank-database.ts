import { cpSync, existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { startEmbeddedDatabase } from '../embedded/supervisor.ts';

/** Inside PGlite's own folder, so that another version of it makes another. */
const BLANK = join(
  dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite')),
  '../node_modules/.cache/blank',
);

async function makeBlank(): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'berth-'));
  const { stop } = await startEmbeddedDatabase({
    dataDir: scratch,
    runtimeDir: scratch,
    onError: console.error,
  });
  await stop();
  await mkdir(dirname(BLANK), { recursive: true });
  const own = await mkdtemp(BLANK);
  await cp(join(scratch, 'postgres'), own, { recursive: true });
  // Another test's process may have got there first.
  await rename(own, BLANK).catch(() => rm(own, { recursive: true }));
  await rm(scratch, { recursive: true });
}

/** Gives a data directory its two embedded databases, without tables. Making each anew takes 5 s of CPU. */
export async function copyBlankDatabases(dataDir: string): Promise<void> {
  if (!existsSync(BLANK)) await makeBlank();
  // Node copies a tree natively only when it is synchronous, which is several times quicker.
  for (const path of ['postgres', 'tables/postgres']) cpSync(BLANK, join(dataDir, path), { recursive: true });
}

import { hash } from 'node:crypto';
import { cpSync, existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { openDatabase } from '../database.ts';
import { startEmbeddedDatabase } from '../embedded/supervisor.ts';
import { readMigrations } from '../migrate.ts';

/** Inside PGlite's own folder, so that another version of PGlite has another cache. */
const CACHE = join(
  dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite')),
  '../node_modules/.cache',
);

/** Makes one database without tables, and one with the platform's schema. */
async function makeDatabases(template: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'berth-'));
  const options = { url: undefined, dataDir: scratch, runtimeDir: scratch, onError: console.error };
  await mkdir(CACHE, { recursive: true });
  const own = await mkdtemp(template);
  const keepAs = (path: string) => cp(join(scratch, 'postgres'), join(own, path), { recursive: true });
  await (await startEmbeddedDatabase(options)).stop();
  await keepAs('empty');
  await (await openDatabase(options)).close();
  await keepAs('migrated');
  // Another test's process may have got there first.
  await rename(own, template).catch(() => rm(own, { recursive: true }));
  await rm(scratch, { recursive: true });
}

/** Gives a data directory its two embedded databases. Making each anew takes 5 s of CPU, and the schema 2 s. */
export async function copyReadyDatabases(dataDir: string, isEmpty: boolean): Promise<void> {
  const template = join(CACHE, hash('sha256', JSON.stringify(await readMigrations())));
  if (!existsSync(template)) await makeDatabases(template);
  // Node copies a tree natively only when it is synchronous, which is several times quicker.
  const copy = (from: string, to: string) =>
    cpSync(join(template, from), join(dataDir, to), { recursive: true });
  copy(isEmpty ? 'empty' : 'migrated', 'postgres');
  copy('empty', 'tables/postgres');
}

/** `pnpm -C packages/db migration <name>`: writes the migration that the Prisma schema calls for. Build first. */
import { mkdir, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDatabase } from '@berth/db';
import { schemaDiff } from './schema-diff.ts';

const name = process.argv[2];
if (!name || !/^[a-z0-9_]+$/.test(name))
  throw new Error('Name the migration in snake_case, such as add_members.');

await using scratch = await mkdtempDisposable(join(tmpdir(), 'berth-migration-'));
const database = await openDatabase({
  url: undefined,
  dataDir: scratch.path,
  runtimeDir: scratch.path,
  onError: console.error,
});
const sql = await schemaDiff(database.connection).finally(() => database.close());

if (sql) {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const directory = join(import.meta.dirname, '../prisma/migrations', `${stamp}_${name}`);
  await mkdir(directory);
  await writeFile(join(directory, 'migration.sql'), `${sql.trim()}\n`);
  console.log(`Wrote ${directory}`);
} else {
  console.log('The migrations already match the Prisma schema.');
}

import { hash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { SetupError } from '@berth/contracts';
import type pg from 'pg';
import { hasTable } from './catalog.ts';

export const MIGRATIONS = new URL('../prisma/migrations/', import.meta.url);

// The lock and the ledger are Prisma's own, so `prisma migrate` agrees with us about a database.
const LOCK = 72_707_369;
const LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY NOT NULL,
  checksum VARCHAR(64) NOT NULL,
  finished_at TIMESTAMPTZ,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT,
  rolled_back_at TIMESTAMPTZ,
  started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
  applied_steps_count INTEGER NOT NULL DEFAULT 0
)`;

export interface MigrationMark {
  name: string;
  checksum: string;
}
export type Migration = MigrationMark & { sql: string };

export async function readMigrations(directory = MIGRATIONS): Promise<Migration[]> {
  const entries = await readdir(directory, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.toSorted().map(async (name) => {
      const sql = await readFile(new URL(`${name}/migration.sql`, directory), 'utf8');
      return { name, sql, checksum: hash('sha256', sql) };
    }),
  );
}

/** Empty for a database that Berth has never started on. */
export async function appliedMigrations(client: pg.ClientBase): Promise<MigrationMark[]> {
  if (!(await hasTable(client, '_prisma_migrations'))) return [];
  const { rows } = await client.query<MigrationMark>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1',
  );
  return rows;
}

export function compareMigrations(applied: MigrationMark[], known: Migration[]) {
  const ran = new Map(applied.map(({ name, checksum }) => [name, checksum]));
  return {
    pending: known.filter(({ name }) => !ran.has(name)),
    edited: known.find(({ name, checksum }) => (ran.get(name) ?? checksum) !== checksum),
    unknown: applied.find(({ name }) => !known.some((each) => each.name === name)),
  };
}

/** Until the transaction ends, nobody else migrates. */
export async function lockMigrations(client: pg.ClientBase): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock($1)', [LOCK]);
}

/** For a transaction that holds the lock. */
export async function applyPending(client: pg.ClientBase, migrations: Migration[]): Promise<string[]> {
  await client.query(LEDGER);
  const { pending, edited } = compareMigrations(await appliedMigrations(client), migrations);
  if (edited) {
    throw new SetupError(
      `Migration ${edited.name} differs from the one that this database ran. Restore the file.`,
    );
  }
  for (const { name, sql, checksum } of pending) {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
  return pending.map(({ name }) => name);
}

/** Applies what is pending, all or nothing, and returns its names. Nodes may run this at the same time. */
export async function migrate(client: pg.ClientBase, directory = MIGRATIONS): Promise<string[]> {
  const migrations = await readMigrations(directory);
  await client.query('BEGIN');
  try {
    await lockMigrations(client);
    const applied = await applyPending(client, migrations);
    await client.query('COMMIT');
    return applied;
  } catch (error) {
    // On a lost connection this fails too, and would hide the cause.
    await client.query('ROLLBACK').catch(() => {});
    throw error;
  }
}

import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
// The rest is imported where it is used: most test files need no database, and Jest loads modules anew for each.
import type { Database } from '../database.ts';

/** Somewhere for one platform to keep its state, which no other test uses. */
export interface TestStorage {
  /** An empty database on the server of `BERTH_TEST_DATABASE_URL`. Without that, embed one in `dataDir`. */
  databaseUrl: string | undefined;
  /** `BERTH_TEST_REDIS_URL`. Its keys are not removed afterwards. */
  redisUrl: string | undefined;
  redisPrefix: string;
  dataDir: string;
  remove(): Promise<void>;
}

export interface TestDatabase extends Database {
  storage: TestStorage;
}

async function runOn(serverUrl: string, sql: string): Promise<void> {
  const { Client } = await import('pg');
  const client = new Client(serverUrl);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** An embedded database comes with its schema, unless `isEmpty`. */
export async function createTestStorage({ isEmpty = false } = {}): Promise<TestStorage> {
  const serverUrl = process.env.BERTH_TEST_DATABASE_URL;
  const name = `berth_test_${randomBytes(8).toString('hex')}`;
  if (serverUrl) {
    await runOn(serverUrl, `CREATE DATABASE ${name}`);
    // Servers come in every time zone, and code that assumes UTC should fail here first.
    await runOn(serverUrl, `ALTER DATABASE ${name} SET timezone = 'Asia/Kathmandu'`);
  }
  const dataDir = await mkdtemp(join(tmpdir(), 'berth-'));
  if (!serverUrl) await (await import('./ready-databases.ts')).copyReadyDatabases(dataDir, isEmpty);
  return {
    databaseUrl: serverUrl ? Object.assign(new URL(serverUrl), { pathname: name }).href : undefined,
    redisUrl: process.env.BERTH_TEST_REDIS_URL || undefined,
    redisPrefix: name,
    dataDir,
    async remove() {
      for (const database of [name, `${name}_data`])
        if (serverUrl) await runOn(serverUrl, `DROP DATABASE IF EXISTS ${database} WITH (FORCE)`);
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

/** A fresh, migrated database, which `close` removes. Open one per file. */
export async function openTestDatabase(): Promise<TestDatabase> {
  const { openDatabase } = await import('../database.ts');
  const storage = await createTestStorage();
  let closing = false;
  const database = await openDatabase({
    url: storage.databaseUrl,
    dataDir: storage.dataDir,
    runtimeDir: storage.dataDir,
    // Dropping the database cuts off connections that are still saying goodbye.
    onError: (error) => closing || console.error(error),
  }).catch(async (error: unknown) => {
    await storage.remove();
    throw error;
  });
  return {
    ...database,
    storage,
    async close() {
      closing = true;
      await database.close();
      await storage.remove();
    },
  };
}

/** Single connections, for the commands that work on a database as it is, without migrating it. */
import { existsSync } from 'node:fs';
import { cp, mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { cannotConnect } from './cannot-connect.ts';
import { ADDRESS_FILE, connectionAt, startEmbeddedDatabase } from './embedded/supervisor.ts';

const CONNECT_MS = 10_000;
/** A socket's path may be only about 100 bytes long. */
const LONGEST_TMPDIR = 60;

export interface Session extends AsyncDisposable {
  client: pg.Client;
}

/** `setting` is the one to check if it fails. */
export async function connectTo(config: pg.ClientConfig, setting: string): Promise<Session> {
  try {
    const client = new pg.Client({ ...config, connectionTimeoutMillis: CONNECT_MS }).on('error', () => {});
    await client.connect();
    return { client, [Symbol.asyncDispose]: () => client.end() };
  } catch (cause) {
    throw cannotConnect(cause as Error, setting);
  }
}

export const hasEmbedded = (dataDir: string) => existsSync(join(dataDir, 'postgres'));

/** Undefined unless the database is already running. */
export async function attachEmbedded(dataDir: string): Promise<Session | undefined> {
  try {
    return await connectTo(
      connectionAt(await readFile(join(dataDir, ADDRESS_FILE), 'utf8')),
      'BERTH_DATA_DIR',
    );
  } catch {
    return undefined;
  }
}

/** Runs the database until the session ends, and creates it if need be. */
export async function openEmbedded(dataDir: string): Promise<Session> {
  await using parts = new AsyncDisposableStack();
  const base = Buffer.byteLength(tmpdir()) > LONGEST_TMPDIR ? '/tmp' : tmpdir();
  const { path: runtimeDir } = parts.use(await mkdtempDisposable(join(base, 'berth-db-')));
  // If it dies, so does the connection, and the next query says so.
  const database = await startEmbeddedDatabase({ dataDir, runtimeDir, onError: () => {} });
  parts.defer(database.stop);
  const { client } = parts.use(await connectTo(database.connection, 'BERTH_DATA_DIR'));
  const opened = parts.move();
  return { client, [Symbol.asyncDispose]: () => opened.disposeAsync() };
}

export const attachOrOpenEmbedded = async (dataDir: string) =>
  (await attachEmbedded(dataDir)) ?? (await openEmbedded(dataDir));

/**
 * An embedded database has one session, so its files cannot change during our transaction. Copying them blocks a
 * running Berth for far less time than reading the rows would.
 */
export async function copyEmbedded({ client }: Session, dataDir: string, to: string): Promise<void> {
  await client.query('BEGIN; CHECKPOINT');
  await cp(join(dataDir, 'postgres'), join(to, 'postgres'), { recursive: true });
  await client.query('ROLLBACK');
}

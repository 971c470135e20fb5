import { SetupError } from '@berth/contracts';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { cannotConnect } from './cannot-connect.ts';
import type { Condition } from './embedded/heartbeat.ts';
import { startEmbeddedDatabase } from './embedded/supervisor.ts';
import { isDiskFull, refuseNewDataWhenFull } from './full-disk.ts';
import { type Prisma, PrismaClient } from './generated/client.ts';
import { migrate } from './migrate.ts';

/** A transaction, or the client itself where none is needed. */
export type Transaction = Prisma.TransactionClient;

export interface Database {
  prisma: PrismaClient;
  /** For bulk writes, which cost a tenth of Prisma's. */
  pool: pg.Pool;
  /** For libraries that open connections of their own. */
  connection: { connectionString: string } | { host: string; port: number };
  /** Known without a query. A PostgreSQL server always counts as `ok` here. */
  condition(): Condition;
  close(): Promise<void>;
}

export interface DatabaseOptions {
  /** PostgreSQL's URL. Without one, the database is embedded and lives in `dataDir`. */
  url: string | undefined;
  /** The same database through a pooler, for the pool's own connections. */
  pooledUrl?: string;
  dataDir: string;
  /** A private directory with a short path, for the embedded database's socket. */
  runtimeDir: string;
  /** The free space that the embedded database leaves on its disk. */
  reserveMb?: number;
  onError(error: Error): void;
}

async function prepare(client: pg.ClientBase): Promise<void> {
  // Losing a connection that is in use fails its next query. Without a listener it would also end the process.
  client.on('error', () => {});
  // Prisma's adapter sends times without their zone, and reads them all as UTC.
  await client.query(`SET timezone = 'UTC'`);
}

async function connectFirst(pool: pg.Pool): Promise<pg.PoolClient> {
  try {
    return await pool.connect();
  } catch (cause) {
    throw cannotConnect(cause as Error, 'DATABASE_URL');
  }
}

/** Connects and brings the schema up to date. */
export async function openDatabase(options: DatabaseOptions): Promise<Database> {
  const { connection, condition, stop } = options.url
    ? { connection: { connectionString: options.url }, condition: () => 'ok' as const, stop: async () => {} }
    : await startEmbeddedDatabase(options);
  const pool = new pg.Pool({
    ...(options.pooledUrl ? { connectionString: options.pooledUrl } : connection),
    max: 10,
    connectionTimeoutMillis: 30_000,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, whatever its type says
    onConnect: prepare,
  });
  pool.on('error', (error) => options.onError(error));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: 15_000, timeout: 30_000 },
  });
  const close = async () => {
    await prisma.$disconnect();
    await pool.end();
    await stop();
  };
  try {
    const client = await connectFirst(pool);
    await migrate(client)
      .then(() => (options.url ? undefined : refuseNewDataWhenFull(client)))
      .finally(() => client.release());
  } catch (error) {
    await close();
    throw isDiskFull(error)
      ? new SetupError("The database's disk is too full to bring its schema up to date. Free some space.")
      : error;
  }
  return { prisma, pool, connection, condition, close };
}

import { createHmac, hash, pbkdf2Sync } from 'node:crypto';
import { type BerthError, unavailable } from '@berth/contracts';
import { isOutage } from '@berth/db';
import pLimit from 'p-limit';
import pg from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';
import { creation, quotedRolesOf, removal, schemaOf } from '../roles.ts';
import { type Connection, type Engine, raceClock, rollBack } from './engine.ts';

/** For all projects together, on one node. A connection belongs to one project, so pools would add up. */
const CONNECTIONS = 12;
const IDLE_MS = 30_000;
const CONNECT_MS = 10_000;
const SCRAM_ROUNDS = 4096;
export const NO_SUCH_DATABASE = '3D000';
const NOT_PERMITTED = '42501';
const ALREADY_THERE = ['42P04', '23505'];

interface Options {
  /** Of the database for tables. Without it, one is made beside the platform's. */
  dataUrl: string | undefined;
  platformUrl: string | undefined;
  /** The roles' passwords derive from it. */
  key: Buffer;
  onError(error: Error): void;
}

/** What PostgreSQL stores for a password. Sending this keeps the password out of the server's logs. */
function verifierOf(password: string): string {
  const salt = hash('sha256', password, 'buffer').subarray(0, 16);
  const salted = pbkdf2Sync(password, salt, SCRAM_ROUNDS, 32, 'sha256');
  const keyFor = (side: string) => createHmac('sha256', salted).update(`${side} Key`).digest();
  const keys = `${hash('sha256', keyFor('Client'), 'base64')}:${keyFor('Server').toString('base64')}`;
  return `SCRAM-SHA-256$${SCRAM_ROUNDS}:${salt.toString('base64')}$${keys}`;
}

async function open(config: pg.ClientConfig): Promise<pg.Client> {
  const client = new pg.Client({ ...config, connectionTimeoutMillis: CONNECT_MS }).on('error', () => {});
  await client.connect();
  return client;
}

async function runOn(config: pg.ClientConfig, statements: string): Promise<void> {
  const client = await open(config);
  await client.query(statements).finally(() => client.end());
}

type Urls = Pick<Options, 'dataUrl' | 'platformUrl'>;

export function tablesConfigOf({ dataUrl, platformUrl }: Urls): pg.ClientConfig {
  const config = parseIntoClientConfig(dataUrl ?? platformUrl ?? '');
  return dataUrl ? config : { ...config, database: `${config.database || config.user}_data` };
}

export async function createTablesDatabase(urls: Urls): Promise<void> {
  const name = pg.escapeIdentifier(tablesConfigOf(urls).database ?? '');
  const statement = `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'UTF8'`;
  await runOn({ connectionString: urls.platformUrl }, statement).catch((error: pg.DatabaseError) => {
    if (!ALREADY_THERE.includes(error.code ?? '')) throw error;
  });
}

/** A database apart from the platform's, in which each project logs in as a role of its own. */
export class PostgresEngine implements Engine {
  readonly share = 4;
  readonly #admin: pg.ClientConfig;
  readonly #inTurn = pLimit(CONNECTIONS);
  /** The longest idle first. */
  readonly #idle = new Map<pg.Client, { projectId: string; timer: NodeJS.Timeout }>();

  constructor(private readonly options: Options) {
    this.#admin = tablesConfigOf(options);
  }

  async prepare(projectId: string): Promise<void> {
    const { owner } = quotedRolesOf(projectId);
    const verifier = pg.escapeLiteral(verifierOf(this.#passwordOf(projectId)));
    // Only a superuser may bound temporary files.
    await this.#administer(`${creation(projectId)};
      ALTER ROLE ${owner} LOGIN PASSWORD ${verifier};
      DO $$ BEGIN ALTER ROLE ${owner} SET temp_file_limit = '1GB'; EXCEPTION WHEN insufficient_privilege THEN END $$`);
  }

  remove(projectId: string): Promise<void> {
    return this.#administer(removal(projectId));
  }

  connect<T>(projectId: string, work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const client = this.#reuse(projectId) ?? (await this.#open(projectId));
      let isFit = true;
      const within: Connection['within'] = async (ms, timed) => {
        // The server stops each statement. Dropping the connection bounds several together.
        await client.query(`SET statement_timeout = ${ms}`);
        return raceClock(ms, timed(), () => client.connection.stream.destroy());
      };
      try {
        return await work({ client, within });
      } catch (error) {
        isFit = await rollBack(client, error);
        throw error;
      } finally {
        if (isFit)
          this.#idle.set(client, {
            projectId,
            timer: setTimeout(() => void this.#end(client), IDLE_MS).unref(),
          });
        else void client.end();
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#idle.keys(), (client) => this.#end(client)));
  }

  #passwordOf(projectId: string): string {
    return createHmac('sha256', this.options.key).update(projectId).digest('hex');
  }

  #reuse(projectId: string): pg.Client | undefined {
    const client = [...this.#idle].findLast(([, idle]) => idle.projectId === projectId)?.[0];
    if (client) this.#take(client);
    return client;
  }

  async #open(projectId: string): Promise<pg.Client> {
    const [oldest] = this.#idle.keys();
    if (oldest && this.#idle.size + this.#inTurn.activeCount > CONNECTIONS) await this.#end(oldest);
    const login = { ...this.#admin, user: schemaOf(projectId), password: this.#passwordOf(projectId) };
    const client = await open(login).catch((error: Error) => {
      throw this.#unavailable(error);
    });
    return client.on('end', () => this.#take(client));
  }

  #take(client: pg.Client): void {
    clearTimeout(this.#idle.get(client)?.timer);
    this.#idle.delete(client);
  }

  #end(client: pg.Client): Promise<void> {
    this.#take(client);
    return client.end();
  }

  async #administer(statements: string): Promise<void> {
    try {
      await runOn(this.#admin, statements).catch(async (error: pg.DatabaseError) => {
        if (error.code !== NO_SUCH_DATABASE || this.options.dataUrl) throw error;
        await createTablesDatabase(this.options);
        await runOn(this.#admin, statements);
      });
    } catch (error) {
      throw this.#unavailable(error as Error);
    }
  }

  #unavailable(error: Error & { code?: string }): BerthError {
    this.options.onError(error);
    return unavailable(
      error.code === NOT_PERMITTED
        ? "Berth may not set up projects' tables. The operator must give its PostgreSQL user CREATEROLE, and either CREATEDB or BERTH_DATA_DATABASE_URL."
        : "The database for projects' tables cannot be reached; the cause is in Berth's log. Try again.",
      // A wrong password or a missing right will not pass by itself.
      isOutage(error) ? { retryAfterSeconds: 1 } : {},
    );
  }
}

import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isDiskFull, startEmbeddedDatabase, storageFull } from '@berth/db';
import pLimit from 'p-limit';
import pg from 'pg';
import { creation, removal } from '../roles.ts';
import { type Connection, type Engine, raceClock, rollBack } from './engine.ts';

interface Options {
  dataDir: string;
  runtimeDir: string;
  reserveMb: number;
  idleMs: number;
  /** Bounds the steps that have no clock of their own, in case the database stops answering. */
  longestTurnMs: number;
  onError(error: Error): void;
}

export const embeddedTablesDir = (dataDir: string) => join(dataDir, 'tables');

type Running = Awaited<ReturnType<typeof startEmbeddedDatabase>> & { client: pg.Client };

/**
 * A second PGlite, started on demand and stopped when idle. It ignores `statement_timeout`, so a statement
 * is stopped by killing it. It has one session, so the others are waiting here at that moment and lose nothing.
 * A stack overflow leaves it half-way through a statement, so it is killed after an internal error too.
 */
export class EmbeddedEngine implements Engine {
  readonly share = 1;
  readonly #inTurn = pLimit(1);
  #running: Running | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(private readonly options: Options) {}

  async prepare(projectId: string): Promise<void> {
    await this.connect(projectId, ({ client }) => client.query(creation(projectId)));
  }

  async remove(projectId: string): Promise<void> {
    await this.connect(projectId, ({ client }) => client.query(removal(projectId)));
  }

  connect<T>(_projectId: string, work: (connection: Connection) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      clearTimeout(this.#idle);
      const { client, kill } = (this.#running ??= await this.#start());
      try {
        const working = work({ client, within: (ms, timed) => raceClock(ms, timed(), kill) });
        return await raceClock(this.options.longestTurnMs, working, kill);
      } catch (error) {
        if (!(await rollBack(client, error))) {
          this.#running = undefined;
          await kill();
        }
        throw error;
      } finally {
        this.#idle = setTimeout(() => void this.close(), this.options.idleMs).unref();
      }
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      const running = this.#running;
      this.#running = undefined;
      await running?.client.end();
      await running?.stop();
    });
  }

  async #start(): Promise<Running> {
    const runtimeDir = join(this.options.runtimeDir, 't');
    await mkdir(runtimeDir, { recursive: true });
    const dataDir = embeddedTablesDir(this.options.dataDir);
    const database = await startEmbeddedDatabase({
      ...this.options,
      dataDir,
      runtimeDir,
      isUntrusted: true,
    }).catch((error: unknown) => {
      throw isDiskFull(error) ? storageFull() : error;
    });
    const client = new pg.Client(database.connection).on('error', () => {});
    await client.connect();
    return { ...database, client };
  }
}

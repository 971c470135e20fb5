import { type ChildProcess, fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { createTestStorage, type TestStorage } from '@berth/db/testing';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const CLI = `${ROOT}apps/cli/dist/main.js`;

export type Variables = Record<string, string | undefined>;

/** Where a platform answers, and how to act as its operator. */
export interface Site {
  url: string;
  adminToken: string;
}

/** A network namespace, and a node's address in it. */
export interface Place {
  /** Its file, as in `/run/netns/name`. */
  namespace: string;
  address: string;
}

/** The platform that the whole run shares. */
export const sharedSite = (): Site => JSON.parse(process.env.E2E_SITE!) as Site;

/**
 * A port that the system chose, and will not choose again while this process lives. An idle connection
 * holds it, which does not keep a server from listening there.
 */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const client = connect(port, '127.0.0.1');
  const [accepted] = (await once(server, 'connection')) as [Socket];
  for (const socket of [client, accepted]) socket.unref().on('error', () => {});
  server.close();
  return port;
}

/** This process's environment without whatever would point Berth at someone's real installation. */
export const cleanEnvironment = (): Variables =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(BERTH_|OTEL_|DATABASE_URL|REDIS_URL)/.test(name)),
  );

/** `berth start` in a process of its own, on PostgreSQL and Redis if the run has them. */
export class TestPlatform implements Site {
  readonly url: string;
  readonly adminToken: string;
  readonly storage: TestStorage;
  readonly env: Variables;
  stdout = '';
  stderr = '';
  #child: ChildProcess | undefined;
  readonly #place: Place | undefined;

  private constructor(storage: TestStorage, env: Variables, place?: Place) {
    this.storage = storage;
    this.env = place ? { ...env, BERTH_HOST: place.address } : env;
    this.#place = place;
    this.url = `http://${place?.address ?? 'localhost'}:${env.BERTH_PORT}`;
    this.adminToken = env.BERTH_ADMIN_TOKEN ?? '';
  }

  static async create(settings: Variables = {}, place?: Place): Promise<TestPlatform> {
    return await TestPlatform.#on(await createTestStorage(), settings, place);
  }

  /** With a database that has no tables, as a restore needs. */
  static async createEmpty(settings: Variables): Promise<TestPlatform> {
    return await TestPlatform.#on(await createTestStorage({ isEmpty: true }), settings);
  }

  static async #on(storage: TestStorage, settings: Variables, place?: Place): Promise<TestPlatform> {
    const env = {
      ...cleanEnvironment(),
      BERTH_PORT: String(await freePort()),
      BERTH_DATA_DIR: storage.dataDir,
      BERTH_ADMIN_TOKEN: randomBytes(24).toString('hex'),
      BERTH_MASTER_KEY: storage.redisUrl && randomBytes(32).toString('base64'),
      DATABASE_URL: storage.databaseUrl,
      REDIS_URL: storage.redisUrl,
      BERTH_REDIS_PREFIX: storage.redisPrefix,
      ...settings,
    };
    return new TestPlatform(storage, env, place);
  }

  /** Another node on the same database and Redis. */
  async sibling(place?: Place): Promise<TestPlatform> {
    return new TestPlatform(this.storage, { ...this.env, BERTH_PORT: String(await freePort()) }, place);
  }

  get pid(): number {
    return this.#child!.pid!;
  }

  get isRunning(): boolean {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  /** Rejects, with what it printed, if it exits instead. */
  async start(settings: Variables = {}, ...flags: string[]): Promise<this> {
    const child = fork(CLI, ['start', ...flags], {
      env: { ...this.env, ...settings },
      execArgv: [],
      ...(this.#place && {
        execPath: 'nsenter',
        execArgv: [`--net=${this.#place.namespace}`, process.execPath],
      }),
      silent: true,
    });
    this.#child = child;
    this.stdout = '';
    child.stderr!.on('data', (chunk: Buffer) => (this.stderr += chunk.toString()));
    await new Promise<void>((resolve, reject) => {
      child.stdout!.on('data', (chunk: Buffer) => {
        this.stdout += chunk.toString();
        if (this.stdout.includes('Berth is running')) resolve();
      });
      child.once('close', (code) => reject(new Error(`berth start exited with ${code}: ${this.stderr}`)));
    });
    return this;
  }

  /** Resolves to the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    const child = this.#child;
    if (child?.kill(signal)) await once(child, 'exit');
    return child?.exitCode ?? null;
  }

  async remove(): Promise<void> {
    await this.stop();
    await this.storage.remove();
  }
}

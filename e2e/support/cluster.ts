import { eventually } from '@berth/db/testing';
import { Redis } from 'ioredis';
import { Endpoint } from './endpoint.ts';
import { request } from './http.ts';
import { ALLOWED } from './mock-server.ts';
import { freePort, type Place, type Site, TestPlatform, type Variables } from './platform.ts';
import { workerdsOf } from './processes.ts';
import { startProxy } from './proxy.ts';

type Role = 'all' | 'gateway' | 'worker';

const EMPTY_PREFIX = `for _, key in ipairs(redis.call('KEYS', ARGV[1] .. ':*')) do redis.call('DEL', key) end`;

/** The same server, at one gateway. */
export const at = (node: Site, { url, token }: Endpoint) =>
  new Endpoint(node.url + new URL(url).pathname, token);

export async function metricOf(node: Site, name: string): Promise<number> {
  const { body } = await request('GET', `${node.url}/metrics`);
  return Number(new RegExp(`^${name} (.+)$`, 'm').exec(body)?.[1]);
}

/** Processes on one database and Redis. Its `url` is that of production's proxy, before the gateways. */
export class TestCluster implements Site {
  url = '';
  adminToken = '';
  readonly #nodes = new Map<TestPlatform, Role>();
  #proxy: AsyncDisposable | undefined;

  get gateways(): [TestPlatform, TestPlatform] {
    return this.#without('worker');
  }

  get workers(): [TestPlatform, TestPlatform] {
    return this.#without('gateway');
  }

  /** All start at once, on an empty database, so each finds migrations to apply. */
  async start(roles: Role[], settings: Variables, places: Place[] = []): Promise<void> {
    const port = await freePort();
    this.url = `http://127.0.0.1:${port}`;
    const first = await TestPlatform.create(
      {
        BERTH_EGRESS_ALLOW: ALLOWED,
        BERTH_PUBLIC_URL: this.url,
        BERTH_TRUSTED_PROXIES: '127.0.0.1',
        BERTH_STOP_NOTICE_MS: '1000',
        ...settings,
      },
      places[0],
    );
    this.adminToken = first.adminToken;
    for (const [index, role] of roles.entries())
      this.#nodes.set(index === 0 ? first : await first.sibling(places[index]), role);
    this.#proxy = await startProxy(port, this.gateways);
    await this.mend();
  }

  /** Starts the nodes that are down, and waits until each can use every worker. */
  async mend(settings: Variables = {}): Promise<void> {
    const down = [...this.#nodes].filter(([node]) => !node.isRunning);
    await Promise.all(down.map(([node, role]) => node.start(settings, '--role', role)));
    await eventually(async () => {
      const counts = await Promise.all(
        [...this.#nodes.keys()].map((node) => metricOf(node, 'berth_workers')),
      );
      if (counts.some((count) => count !== this.workers.length))
        throw new Error(`The nodes see ${counts.join(', ')} workers.`);
    });
  }

  /** The worker on which `action` starts a sandbox. */
  async workerOf(action: () => Promise<unknown>): Promise<TestPlatform> {
    const running = this.workers.filter(({ isRunning }) => isRunning);
    const before = new Set(running.flatMap(({ pid }) => workerdsOf(pid)).map(({ pid }) => pid));
    await action();
    const hosts = running.filter((worker) => workerdsOf(worker.pid).some(({ pid }) => !before.has(pid)));
    if (hosts.length !== 1) throw new Error(`Sandboxes started on ${hosts.length} workers.`);
    return hosts[0]!;
  }

  /** What FLUSHALL does to this cluster. Other tests' keys are in the same Redis. */
  async emptyRedis(): Promise<void> {
    const { redisUrl, redisPrefix } = this.workers[0].storage;
    const redis = new Redis(redisUrl!);
    await redis.eval(EMPTY_PREFIX, 0, redisPrefix).finally(() => redis.disconnect());
  }

  async remove(): Promise<void> {
    const nodes = [...this.#nodes.keys()];
    await this.#proxy?.[Symbol.asyncDispose]();
    await Promise.all(nodes.map((node) => node.stop('SIGKILL')));
    await nodes[0]?.remove();
  }

  #without(role: Role) {
    return [...this.#nodes.keys()].filter((node) => this.#nodes.get(node) !== role) as [
      TestPlatform,
      TestPlatform,
    ];
  }
}

/** A cluster for the tests of one file, each of which finds it whole. */
export function useCluster(
  settings: Variables = {},
  roles: Role[] = ['gateway', 'gateway', 'worker', 'worker'],
): TestCluster {
  const cluster = new TestCluster();
  beforeAll(() => cluster.start(roles, settings));
  beforeEach(() => cluster.mend());
  afterAll(() => cluster.remove());
  return cluster;
}

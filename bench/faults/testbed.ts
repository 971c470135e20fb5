import { setTimeout as sleep } from 'node:timers/promises';
import { restartablePostgres, restartableRedis, type Service } from '@berth/e2e/services/servers';
import { selfSigned } from '@berth/e2e/support/certificate';
import { TestCluster } from '@berth/e2e/support/cluster';
import { ALLOWED } from '@berth/e2e/support/mock-server';
import type { TestPlatform } from '@berth/e2e/support/platform';
import { mountSmallDisk, type SmallDisk } from '@berth/e2e/support/small-disk';
import { HUB, type Network, type NodeName, NODES, RANGE } from './network.ts';

export type ServiceName = 'postgres' | 'redis';
export type DiskName = 'files' | 'postgres';

const MOST_STARTS = 60;

const roleOf = (node: NodeName) => (node.startsWith('gateway') ? 'gateway' : 'worker');

function mount(running: AsyncDisposableStack, sizeMb: number): SmallDisk {
  const disk = mountSmallDisk(sizeMb);
  if (!disk) throw new Error('Cannot mount a tmpfs.');
  return running.use(disk);
}

/** Everything that a fault can strike. */
export class Testbed {
  readonly #starting = new Set<NodeName>();

  private constructor(
    readonly network: Network,
    readonly cluster: TestCluster,
    readonly services: Record<ServiceName, Service>,
    readonly disks: Record<DiskName, SmallDisk>,
  ) {}

  static async start(running: AsyncDisposableStack, network: Network): Promise<Testbed> {
    const disks = { files: mount(running, 512), postgres: mount(running, 1024) };
    const { cert, key } = await selfSigned('localhost');
    const postgres = await restartablePostgres(
      running,
      { 'cert.pem': cert, 'key.pem': key },
      // Little log is kept, so recovery is short and a full disk soon reaches the log too.
      {
        host: HUB.postgres,
        data: `${disks.postgres.path}/data`,
        more: ['--max_wal_size=64MB', '--min_wal_size=32MB'],
      },
    );
    const redis = await restartableRedis(running, HUB.redis);
    Object.assign(process.env, { BERTH_TEST_DATABASE_URL: postgres.url, BERTH_TEST_REDIS_URL: redis.url });

    const cluster = running.adopt(new TestCluster(), (started) => started.remove());
    const settings = {
      BERTH_EGRESS_ALLOW: `${HUB.outside},${ALLOWED}`,
      BERTH_TRUSTED_PROXIES: RANGE,
      BERTH_FILES_DIR: disks.files.path,
      BERTH_LOG_LEVEL: 'warn',
      // Nobody decides on a call whose caller never heard of it, so those add up.
      BERTH_LIMIT_WAITING_APPROVALS: '1000',
    };
    await cluster.start(
      NODES.map(roleOf),
      settings,
      NODES.map((node) => network.placeOf(node)),
    );
    return new Testbed(network, cluster, { postgres, redis }, disks);
  }

  node(name: NodeName): TestPlatform {
    return [...this.cluster.gateways, ...this.cluster.workers][NODES.indexOf(name)] as TestPlatform;
  }

  isUp(name: NodeName): boolean {
    return this.node(name).isRunning && !this.#starting.has(name);
  }

  /** As a service manager would: a node that finds its database away exits, and is started again. */
  async revive(name: NodeName): Promise<void> {
    this.#starting.add(name);
    for (let starts = 1; !this.node(name).isRunning; starts++)
      await this.node(name)
        .start({}, '--role', roleOf(name))
        .catch((error: unknown) => (starts < MOST_STARTS ? sleep(500) : Promise.reject(error)));
    this.#starting.delete(name);
  }
}

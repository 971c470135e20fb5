/** One load runs through all of these, in order, and the last compares its ledger with the platform's records. */
import { randomBytes } from 'node:crypto';
import { eventually } from '@berth/db/testing';
import { restartablePostgres, restartableRedis, type Service } from '../services/servers.ts';
import { selfSigned } from '../support/certificate.ts';
import { metricOf, TestCluster } from '../support/cluster.ts';
import { request } from '../support/http.ts';
import { MixedLoad } from '../support/mixed-load.ts';
import type { TestPlatform } from '../support/platform.ts';
import { Terminal } from '../cli/support/terminal.ts';

const LONG_MS = 180_000;

const running = new AsyncDisposableStack();
const cluster = new TestCluster();
let postgres: Service;
let redis: Service;
let load: MixedLoad;

beforeAll(async () => {
  const { cert, key } = await selfSigned('localhost');
  postgres = await restartablePostgres(running, { 'cert.pem': cert, 'key.pem': key });
  redis = await restartableRedis(running);
  running.defer(() => cluster.remove());
  await cluster.start(['gateway', 'gateway', 'worker', 'worker'], {
    DATABASE_URL: postgres.url,
    REDIS_URL: redis.url,
    BERTH_MASTER_KEY: randomBytes(32).toString('base64'),
    // With all 8 slots held, both workers have tasks, and more wait in Redis.
    BERTH_LIMIT_RUNNING_TASKS: '4',
  });
  load = running.use(await MixedLoad.start(cluster));
  await load.lanes.working();
}, LONG_MS);
afterAll(() => running.disposeAsync());

/** `fault` strikes while every slot has a task in mid-call. They go on when it resolves. */
async function amidTasks(fault: () => Promise<unknown>): Promise<void> {
  using _held = load.holdTasks();
  await eventually(() => expect(load.held.size).toBeGreaterThanOrEqual(8));
  await fault();
}

const unready = (node: TestPlatform) =>
  eventually(async () => expect((await request('GET', `${node.url}/readyz`)).status).toBe(503));

test(
  'redeploys, and a restart of every node in turn, fail nothing',
  async () => {
    for (const index of [0, 1] as const) {
      const pair = [cluster.workers[index], cluster.gateways[index]];
      expect(await Promise.all(pair.map((node) => node.stop()))).toEqual([0, 0]);
      await cluster.mend();
    }
    await load.lanes.working();
    await load.lanes.caughtUp();
    expect(load.lanes.failures).toEqual([]);
    expect(load.ledger.deploys.size).toBeGreaterThan(1);
    expect(
      (await load.ledger.allTasks(load.tenant)).filter(({ status }) => status === 'interrupted'),
    ).toEqual([]);
  },
  LONG_MS,
);

test(
  'work goes on after kill -9 of a worker and a gateway',
  async () => {
    await amidTasks(() =>
      Promise.all([cluster.workers[0].stop('SIGKILL'), cluster.gateways[0].stop('SIGKILL')]),
    );
    await Promise.all([load.lanes.working(), cluster.mend()]);
    await eventually(async () => {
      const tasks = await load.ledger.allTasks(load.tenant);
      expect(tasks.filter(({ status, attempt }) => status === 'interrupted' || attempt > 1)).not.toEqual([]);
    });
  },
  LONG_MS,
);

test(
  'work goes on while a worker is frozen, and it rejoins when it thaws',
  async () => {
    const [, frozen] = cluster.workers;
    let struck: string[] = [];
    await amidTasks(async () => {
      process.kill(frozen.pid, 'SIGSTOP');
      struck = (await load.ledger.allTasks(load.tenant))
        .filter(({ status }) => status === 'running')
        .map(({ id }) => id);
    });
    try {
      for (const gateway of cluster.gateways)
        await eventually(async () => expect(await metricOf(gateway, 'berth_workers')).toBe(1));
      // It thaws to find that its attempts have been ended or replaced.
      await eventually(async () => {
        const tasks = await load.ledger.allTasks(load.tenant);
        expect(tasks.filter(({ id, finished_at }) => struck.includes(id) && !finished_at)).toEqual([]);
      });
    } finally {
      process.kill(frozen.pid, 'SIGCONT');
    }
    await Promise.all([load.lanes.working(), cluster.mend()]);
  },
  LONG_MS,
);

test(
  'work goes on after Redis restarts empty, and direct calls do meanwhile',
  async () => {
    const directCalls = () =>
      [...load.ledger.effects.keys()].filter((mark) => mark.startsWith('direct')).length;
    await amidTasks(() =>
      redis.restart(async () => {
        await Promise.all(cluster.gateways.map(unready));
        const before = directCalls();
        await eventually(() => expect(directCalls()).toBeGreaterThan(before + 20));
      }),
    );
    await Promise.all([load.lanes.working(), cluster.mend()]);
  },
  LONG_MS,
);

test(
  'while PostgreSQL is away clients are told to come back, and work goes on after it',
  async () => {
    using held = load.holdTasks();
    await eventually(() => expect(load.held.size).toBeGreaterThanOrEqual(8));
    await postgres.restart(async () => {
      // They finish with nowhere to record it.
      held[Symbol.dispose]();
      const { status, headers } = await load.tenant.api('GET', '/servers');
      expect([status, headers.get('retry-after')]).toEqual([503, '1']);
      const since = load.lanes.failures.length;
      await eventually(() => expect(load.lanes.failures.slice(since).join('\n')).toMatch(/^deploy: /m));
    });
    await load.lanes.working();
  },
  LONG_MS,
);

test(
  'nothing acknowledged was lost, run twice or misdelivered, and no revoked token worked',
  async () => {
    expect(await load.reckon()).toEqual([]);
    expect(load.lanes.failures.filter((failure) => failure.includes('Berth failed'))).toEqual([]);
  },
  LONG_MS,
);

test('doctor finds the cluster well, and both its workers', async () => {
  await using terminal = new Terminal();
  Object.assign(terminal.env, { ...cluster.gateways[0].env, PATH: terminal.env.PATH });
  const { findings } = (await terminal.berth('doctor', '--json')).json;
  const well = findings.filter(({ status }: any) => status === 'ok').map(({ check }: any) => check);
  expect(well.filter((check: string) => /workers|redis|public/.test(check))).toEqual([
    'redis',
    'redis eviction',
    'workers',
    'workers',
    'public URL',
  ]);
});

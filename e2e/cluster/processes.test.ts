import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { restartablePostgres, type Service } from '../services/servers.ts';
import { selfSigned } from '../support/certificate.ts';
import { TestCluster } from '../support/cluster.ts';
import type { TestPlatform } from '../support/platform.ts';
import { deployedProbe, PROBE, type Probe } from '../support/process-servers.ts';
import { descendantsOf } from '../support/processes.ts';
import { newTenant } from '../support/tenant.ts';

const running = new AsyncDisposableStack();
const cluster = new TestCluster();
let postgres: Service;

beforeAll(async () => {
  const { cert, key } = await selfSigned('localhost');
  postgres = await restartablePostgres(running, { 'cert.pem': cert, 'key.pem': key });
  running.defer(() => cluster.remove());
  await cluster.start(['gateway', 'worker', 'worker'], {
    DATABASE_URL: postgres.url,
    BERTH_MASTER_KEY: randomBytes(32).toString('base64'),
  });
});
beforeEach(() => cluster.mend());
afterAll(() => running.disposeAsync());

/** Finds the caller's process. `state` is as `ps` gives it, and undefined once the process has gone. */
async function locate(probe: Probe): Promise<{ worker: TestPlatform; state: () => string | undefined }> {
  const title = randomBytes(6).toString('hex');
  await probe.run(`process.title = '${title}'`);
  const on = ({ pid }: TestPlatform) => descendantsOf(pid).find(({ command }) => command.startsWith(title));
  const worker = cluster.workers.find(on)!;
  return { worker, state: () => on(worker)?.state[0] };
}

test.each([
  ['is killed', 'SIGKILL'],
  ['drains', 'SIGTERM'],
] as const)("a caller's files are there after their worker %s", async (_what, signal) => {
  const { probe } = await deployedProbe({}, cluster);
  await probe.sh('printf home > ~/note; printf package > /app/note');
  await (await locate(probe)).worker.stop(signal);
  expect(await probe.sh('cat ~/note /app/note')).toBe('homepackage');
});

test('the process of a worker that hangs is frozen before another takes its files, and never writes again', async () => {
  const { probe } = await deployedProbe({}, cluster);
  await probe.run(`
    const write = () => fs.appendFileSync('log', 'old ');
    write();
    setInterval(write, 5);
    process.on('SIGTERM', write).on('exit', write);`);
  const old = await locate(probe);

  process.kill(old.worker.pid, 'SIGSTOP');
  try {
    // The call that was sent to the hung worker fails, since it may have run.
    await eventually(async () =>
      expect(await probe.run(`fs.appendFileSync('log', 'new '); return 'written'`)).toBe('written'),
    );
    expect(old.state()).toBe('T');
  } finally {
    process.kill(old.worker.pid, 'SIGCONT');
  }
  await eventually(() => expect(old.state()).toBeUndefined());
  const log = await probe.sh('tr " " "\\n" < log | uniq');
  expect(log.trim().split('\n')).toEqual(['old', 'new']);
});

test('a process keeps its memory through a database outage that outlasts its lease', async () => {
  const { probe } = await deployedProbe({}, cluster);
  await probe.run(`memory.word = 'kept'`);
  const { state } = await locate(probe);
  await postgres.restart(async () => {
    await eventually(() => expect(state()).toBe('T'));
    // It is frozen a second before the lease ends.
    await sleep(1500);
  });
  await eventually(async () => expect(await probe.run('return memory.word')).toBe('kept'));
});

test('workers that do not share their folder of files refuse a process, and say why', async () => {
  const [worker] = cluster.workers;
  await worker.stop();
  await cluster.mend({ BERTH_FILES_DIR: join(worker.storage.dataDir, 'apart') });
  try {
    const { body } = await (
      await newTenant(cluster)
    ).tryDeploy({ 'server.js': PROBE }, { runtime: 'process' });
    expect(body.detail).toMatch(/workers do not share their folder of files.*BERTH_FILES_DIR/);
  } finally {
    await worker.stop();
  }
});

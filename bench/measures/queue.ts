import { Queue, Worker } from 'bullmq';
import { Berth, echoServer, UNLIMITED } from '../support/berth.ts';
import { callEcho, CONNECTIONS } from '../support/load.ts';
import { atLeast, inTurns, median, rounded } from '../support/report.ts';

const SECONDS = 4;
const ROUNDS = 3;
/** As a worker's `running_tasks`. */
const CONCURRENCY = 16;

/** As many callers as Berth gets, each adding a job and waiting for its end, with the worker in their process. */
function bareBullMq(running: AsyncDisposableStack): () => Promise<number> {
  const connection = { url: process.env.BERTH_TEST_REDIS_URL };
  const waiting = new Map<number, () => void>();
  const queue = running.adopt(new Queue('bare', { connection }), (each) => each.close());
  const worker = new Worker<{ id: number }, number>('bare', async ({ data }) => data.id, {
    connection,
    concurrency: CONCURRENCY,
  });
  running.defer(() => worker.close());
  worker.on('completed', (_job, id) => waiting.get(id)?.());
  let jobs = 0;
  return async () => {
    const [before, end] = [jobs, performance.now() + SECONDS * 1000];
    const loop = async () => {
      while (performance.now() < end) {
        const id = ++jobs;
        const done = new Promise<void>((resolve) => waiting.set(id, resolve));
        await Promise.all([done, queue.add('run', { id }, { removeOnComplete: true })]);
        waiting.delete(id);
      }
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, loop));
    return (jobs - before) / SECONDS;
  };
}

async function throughBerth(running: AsyncDisposableStack, settings = {}): Promise<() => Promise<number>> {
  const berth = await Berth.start('services', running, settings);
  const echo = await berth.deploy(echoServer('@IsIdempotent()'), { ...UNLIMITED, long_running: ['echo'] });
  return async () => {
    const { length } = await callEcho(echo, SECONDS);
    await berth.settled(length);
    return length / SECONDS;
  };
}

/** Calls of an idempotent tool that go through the queue. */
export default async function queued(running: AsyncDisposableStack): Promise<void> {
  const all = [
    bareBullMq(running),
    await throughBerth(running),
    // Bare BullMQ holds no tenant to a share of the slots.
    await throughBerth(running, { BERTH_LIMIT_TENANT_RUNNING_TASKS: String(CONNECTIONS) }),
  ];
  await inTurns(all, ROUNDS, (warmUp) => warmUp());
  const rates = await inTurns(all, ROUNDS, (run) => run());
  const [bare = 0, usual = 0, uncapped = 0] = Array.from(rates.values(), median);
  console.table({
    'Bare BullMQ': { 'a second': rounded(bare) },
    Berth: { 'a second': rounded(usual) },
    'Berth, with every slot open to the tenant': { 'a second': rounded(uncapped) },
  });
  atLeast("Queued calls a second, of BullMQ's jobs", usual / bare, 0.1);
  atLeast('The same with every slot open', uncapped / bare, 0.1);
}

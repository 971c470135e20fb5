import { randomUUID } from 'node:crypto';
import {
  BerthError,
  CANCELLED,
  DEFAULT_LIMITS,
  PROGRESS,
  type Reply,
  type WorkerLink,
} from '@berth/contracts';
import { StorageBudgets, TaskReader, TaskStore } from '@berth/db';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';
import * as fc from 'fast-check';
import { RunningAttempt } from '../src/tasks/attempt.ts';
import type { RunnableVersion } from '../src/versions/versions.ts';

const DONE: Reply = { result: { content: [] } };
const ROUND = { questions: { where: { method: 'roots/list' } }, parked: 'worker/1' } as const;
const failure = (code: 'sandbox_crashed' | 'cpu_limit' | 'interrupted'): Reply => ({
  failure: { code, message: code },
});
const fail = (error: unknown) => {
  throw error;
};

let database: TestDatabase;
let store: TaskStore;
let reader: TaskReader;
let owner: Awaited<ReturnType<typeof seedProject>>;

beforeAll(async () => {
  database = await openTestDatabase();
  store = new TaskStore(
    database,
    DEFAULT_LIMITS,
    { bus: { publish: async () => {} }, queue: { add: async () => {} } },
    fail,
  );
  reader = new TaskReader(database);
  owner = await seedProject(database.prisma);
});
afterAll(() => database.close());

/** A stored task, whose attempts get their outcomes from a function in place of a sandbox. */
async function newTask(mostAttempts: number, { retries = false, hasSteps = false } = {}) {
  await database.prisma.task.deleteMany();
  const { id } = await store.create({
    ...owner,
    id: randomUUID(),
    tool: 'work',
    mostAttempts,
    request: { method: 'tools/call', params: {}, caller: { id: 't', kind: 'token', name: 'ci', scopes: [] } },
    parent: { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16) },
  });
  const version = { hasSteps, retriedTools: new Set(retries ? ['work'] : []) } as RunnableVersion;
  const dismissed: string[] = [];
  return {
    ref: { id, projectId: owner.projectId },
    dismissed,
    row: () => database.prisma.task.findUniqueOrThrow({ where: { id } }),
    /** Begins the next attempt, without waiting out a delay. */
    async begin(call: WorkerLink['call']) {
      await database.prisma.task.update({ where: { id }, data: { dueAt: new Date(0) } });
      await store.admit(owner.tenantId);
      const attempt = new RunningAttempt((await store.claim(id))!, {
        store,
        reader,
        budgets: new StorageBudgets(database, DEFAULT_LIMITS),
        link: { call, dismiss: async (_projectId, parked) => void dismissed.push(parked) },
        limits: DEFAULT_LIMITS,
        onError: fail,
      });
      return { attempt, ended: attempt.run(async () => version) };
    },
  };
}

const OUTCOMES = {
  success: async () => DONE,
  'error result': async () => ({ result: { content: [], isError: true } }),
  exception: async () => ({ result: { content: [], isError: true }, threw: true }),
  crash: async () => failure('sandbox_crashed'),
  'CPU limit': async () => failure('cpu_limit'),
  handover: async () => ({ ...failure('interrupted'), handedOver: true }),
  'no worker': () => Promise.reject(new BerthError('unavailable', 'No worker is up.')),
} satisfies Record<string, WorkerLink['call']>;
type Outcome = keyof typeof OUTCOMES;

/** The rules of docs/tasks.md: a final status, or whether the next attempt counts as a retry after a failure. */
function expectedAfter(outcome: Outcome, failures: number, mostAttempts: number, retries: boolean) {
  if (outcome === 'success') return 'completed';
  if (outcome === 'no worker') return 'again';
  if (outcome === 'handover') return mostAttempts > 1 ? 'again' : 'interrupted';
  const isRetried = outcome === 'crash' || (outcome === 'exception' && retries);
  return isRetried && failures + 1 < mostAttempts ? 'retry' : 'failed';
}

test('whatever its attempts meet, a task is run again only when that is allowed', async () => {
  const outcomes = fc.array(
    fc.constantFrom<Outcome>(...(Object.keys(OUTCOMES) as Outcome[]), 'crash', 'exception'),
    { minLength: 1, maxLength: 5 },
  );
  const property = fc.asyncProperty(
    outcomes,
    fc.integer({ min: 1, max: 3 }),
    fc.boolean(),
    async (all, mostAttempts, retries) => {
      const task = await newTask(mostAttempts, { retries });
      let failures = 0;
      for (const outcome of all) {
        await (
          await task.begin(OUTCOMES[outcome])
        ).ended;
        const expected = expectedAfter(outcome, failures, mostAttempts, retries);
        const row = await task.row();
        const isOver = expected !== 'again' && expected !== 'retry';
        expect(isOver ? [expected] : ['waiting', 'queued']).toContain(row.status);
        if (isOver) return;
        if (expected === 'retry') failures++;
        expect(row.failures).toBe(failures);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('an attempt that has been replaced cannot overwrite the result of the next', async () => {
  const task = await newTask(3);
  const slow = Promise.withResolvers<Reply>();
  const first = await task.begin(() => slow.promise);
  await store.requeue(first.attempt.task, { failed: true });
  const next = Promise.withResolvers<Reply>();
  const second = await task.begin(() => next.promise);
  slow.resolve(failure('cpu_limit'));
  await first.ended;
  next.resolve(DONE);
  await second.ended;
  expect((await task.row()).status).toBe('completed');
});

test('progress that a later attempt repeats is stored once', async () => {
  const task = await newTask(2);
  const reporting =
    (steps: number[], reply: Reply): WorkerLink['call'] =>
    async (_call, observer) => {
      for (const progress of steps) observer.notify({ method: PROGRESS, params: { progress } });
      return reply;
    };
  await (
    await task.begin(reporting([1, 2], failure('sandbox_crashed')))
  ).ended;
  await (
    await task.begin(reporting([1, 2, 3], DONE))
  ).ended;
  const events = await reader.events(task.ref, 0, 100);
  expect(events.map(({ notification }) => notification.params?.progress)).toEqual([1, 2, 3]);
});

test('stopping a task cancels its call', async () => {
  const task = await newTask(1);
  const called = Promise.withResolvers<void>();
  const { attempt, ended } = await task.begin(
    (_call, { signal }) =>
      new Promise((resolve) => {
        signal.addEventListener('abort', () => resolve(CANCELLED));
        called.resolve();
      }),
  );
  await called.promise;
  await store.stop(task.ref, CANCELLED);
  await attempt.check();
  await ended;
  expect((await task.row()).status).toBe('cancelled');
});

describe('a task that asks a question', () => {
  const asksOnce: WorkerLink['call'] = async ({ resume, request }) =>
    resume ? { result: { content: [], resume, answers: request.answers } } : ROUND;

  test('gives up its process if it can start again from its steps', async () => {
    const task = await newTask(3, { hasSteps: true });
    await (
      await task.begin(asksOnce)
    ).ended;
    expect(await task.row()).toMatchObject({ status: 'input_required', parked: false });
    expect(task.dismissed).toEqual([ROUND.parked]);
  });

  test('is otherwise parked, and resumed with its answer', async () => {
    const task = await newTask(3);
    const { attempt, ended } = await task.begin(asksOnce);
    await attempt.parked;
    await store.answer(task.ref, { where: { roots: [] } });
    await attempt.check();
    await ended;
    expect((await reader.get(task.ref))?.reply).toMatchObject({
      result: { resume: ROUND.parked, answers: { where: { roots: [] } } },
    });
  });

  test('is interrupted if its worker stops while it is parked and cannot be repeated', async () => {
    const task = await newTask(1);
    const { attempt, ended } = await task.begin(asksOnce);
    await attempt.parked;
    attempt.close();
    await ended;
    expect((await task.row()).status).toBe('interrupted');
    expect(task.dismissed).toEqual([ROUND.parked]);
  });
});

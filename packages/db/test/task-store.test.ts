import { randomUUID } from 'node:crypto';
import {
  CANCELLED,
  DEFAULT_LIMITS,
  interrupted,
  type JsonObject,
  type NewJob,
  type Reply,
} from '@berth/contracts';
import {
  isForeignKeyError,
  type NewTask,
  parseTaskUpdate,
  TaskReader,
  type TaskStatus,
  TaskStore,
} from '@berth/db';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';
import { parseExact } from '@berth/exact-json';
import * as fc from 'fast-check';

const LIMITS = { ...DEFAULT_LIMITS, tenant_running_tasks: 2, tenant_unfinished_tasks: 6 };
const DONE: Reply = { result: { content: [] } };
const QUESTION = { method: 'roots/list' } as const;
const PAST = new Date(0);
const FUTURE = new Date('2999-01-01');

let database: TestDatabase;
let store: TaskStore;
let reader: TaskReader;
let owner: Awaited<ReturnType<typeof seedProject>>;
let jobs: NewJob[];
let lastNews: unknown;

beforeAll(async () => {
  database = await openTestDatabase();
  const signals = {
    bus: { publish: async (_channel: unknown, news: unknown) => void (lastNews = news) },
    queue: { add: async (added: NewJob[]) => void jobs.push(...added) },
  };
  store = new TaskStore(database, LIMITS, signals, (error) => {
    throw error;
  });
  reader = new TaskReader(database);
  owner = await seedProject(database.prisma);
});
async function reset(): Promise<void> {
  jobs = [];
  await database.prisma.task.deleteMany();
}
beforeEach(reset);
afterAll(() => database.close());

const create = (changes: Partial<NewTask> = {}) =>
  store.create({
    ...owner,
    id: randomUUID(),
    tool: 'work',
    mostAttempts: 3,
    request: { method: 'tools/call', params: {}, caller: { id: 't', kind: 'token', name: 'ci', scopes: [] } },
    parent: { traceId: 'a'.repeat(32), spanId: 'b'.repeat(16) },
    ...changes,
  });

interface Model {
  status: TaskStatus;
  attempt: number;
  parked: boolean;
  open: string[];
  steps: number;
  reply?: Reply;
}
type Attempt = { id: string; projectId: string; attempt: number };

const isHeld = ({ status, parked }: Model) => status === 'running' || parked;
const isUnfinished = ({ reply }: Model) => reply === undefined;
const ended = (status: TaskStatus, reply: Reply) => ({ status, reply, parked: false, open: [] });
const asking = (parked: boolean) => ({
  by: 'worker',
  when: ({ status }: Model) => status === 'running',
  change: () => ({ status: 'input_required' as const, parked, open: ['a', 'b'] }),
  run: (task: Attempt) => store.ask(task, { a: QUESTION, b: QUESTION }, { parked, until: FUTURE }),
});
const answering = (key: string) => ({
  by: 'anyone',
  when: ({ status }: Model) => status === 'input_required',
  change({ open, parked }: Model): Partial<Model> {
    const left = open.filter((other) => other !== key);
    return left.length > 0
      ? { open: left }
      : { open: [], parked: false, status: parked ? 'running' : 'queued' };
  },
  run: (task: Attempt) => store.answer(task, { [key]: { roots: [] } }),
});

/** For each event: who sends it, in which states it counts, and what it changes. */
const EVENTS = {
  claim: {
    by: 'anyone',
    when: ({ status }) => status === 'queued',
    change: ({ attempt }) => ({ status: 'running', attempt: attempt + 1 }),
    run: async ({ id }) => (await store.claim(id)) !== undefined,
  },
  step: {
    by: 'worker',
    when: ({ status }) => status === 'running' || status === 'input_required',
    change: ({ steps }) => ({ steps: steps + 1 }),
    run: (task) => store.saveStep(task, randomUUID(), '[]'),
  },
  notify: {
    by: 'worker',
    when: ({ status }) => status === 'running',
    change: () => ({}),
    run: (task) => store.record(task, [{ number: 1, notification: { method: 'notifications/message' } }]),
  },
  heartbeat: {
    by: 'worker',
    when: isHeld,
    change: () => ({}),
    run: async (task) => (await store.heartbeat([task])).size > 0,
  },
  park: asking(true),
  ask: asking(false),
  answerA: answering('a'),
  answerB: answering('b'),
  requeue: {
    by: 'worker',
    when: isHeld,
    change: () => ({ status: 'queued', parked: false, open: [] }),
    run: (task) => store.requeue(task, { failed: true }),
  },
  finish: {
    by: 'worker',
    when: isHeld,
    change: () => ended('completed', DONE),
    run: (task) => store.finish(task, DONE),
  },
  abandon: {
    by: 'worker',
    when: isHeld,
    change: () => ended('interrupted', interrupted('Gone.')),
    run: (task) => store.finish(task, interrupted('Gone.'), FUTURE),
  },
  abandonAlive: {
    by: 'worker',
    when: () => false,
    change: () => ({}),
    run: (task) => store.finish(task, DONE, PAST),
  },
  lapseEarly: { by: 'anyone', when: () => false, change: () => ({}), run: (task) => store.lapse(task, DONE) },
  cancel: {
    by: 'anyone',
    when: isUnfinished,
    change: () => ended('cancelled', CANCELLED),
    run: (task) => store.stop(task, CANCELLED),
  },
  cancelAsStranger: {
    by: 'anyone',
    when: () => false,
    change: () => ({}),
    run: (task) => store.stop({ ...task, projectId: 'other' }, CANCELLED),
  },
} satisfies Record<
  string,
  {
    by: string;
    when(model: Model): boolean;
    change(model: Model): Partial<Model>;
    run(task: Attempt): Promise<boolean>;
  }
>;
type EventName = keyof typeof EVENTS;

test('in any order of events a task follows its model: stale attempts change nothing, and its first reply stands', async () => {
  const names = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.constantFrom<EventName>(
        'claim',
        'claim',
        'requeue',
        'park',
        'ask',
        'answerA',
        'answerB',
        'step',
      ),
    },
    fc.constantFrom(...(Object.keys(EVENTS) as EventName[])),
  );
  const histories = fc.array(fc.tuple(names, fc.constantFrom(0, 0, 0, 1)), {
    minLength: 8,
    maxLength: 24,
    size: 'max',
  });
  const taken = new Set<string>();
  const property = fc.asyncProperty(histories, async (history) => {
    await reset();
    const { id, projectId } = await create();
    let model: Model = { status: 'queued', attempt: 0, parked: false, open: [], steps: 0 };
    for (const [name, staleness] of history) {
      const event = EVENTS[name];
      const counts = event.when(model) && (event.by === 'anyone' || staleness === 0);
      expect([name, await event.run({ id, projectId, attempt: model.attempt - staleness })]).toEqual([
        name,
        counts,
      ]);
      if (counts) model = { ...model, ...event.change(model) };
      if (counts) taken.add(name);
      const { status, questions = {}, reply } = (await reader.find({ id, projectId }))!;
      expect({ status, open: Object.keys(questions), reply }).toEqual({
        status: model.status,
        open: model.open,
        reply: model.reply,
      });
    }
    expect(await database.prisma.taskStep.count()).toBe(model.steps);
    // Each start had a job of its own, and a task that is to start has one too.
    expect(
      jobs.map(({ attempt }) => attempt).slice(0, model.attempt + Number(model.status === 'queued')),
    ).toEqual([...Array(model.attempt + Number(model.status === 'queued')).keys()]);
  });
  await fc.assert(property, { seed: 14, numRuns: 60 });
  expect(taken.size).toBe(Object.keys(EVENTS).length - 3);
});

test('of workers that race for a task, one gets it', async () => {
  const { id } = await create();
  expect((await Promise.all([1, 2, 3, 4].map(() => store.claim(id)))).filter(Boolean)).toHaveLength(1);
});

test('a later attempt is given the steps and answers of the earlier ones', async () => {
  const first = (await store.claim((await create()).id))!;
  await store.saveStep(first, 'a\0b', '["x"]');
  await store.saveStep(first, 'a\0b', '["y"]');
  await store.ask(first, { a: QUESTION }, { parked: false, until: FUTURE });
  await store.answer(first, { a: { roots: [] }, unasked: { roots: [] } });
  expect((await store.claim(first.id))!.request).toEqual(
    expect.objectContaining({ steps: [['a\0b', '["x"]']], answers: { a: { roots: [] } } }),
  );
});

test("a tenant's tasks get jobs in order as there is room, and its depth is capped even in a race", async () => {
  const made = await Promise.allSettled(Array.from({ length: 8 }, () => create()));
  const ids = made.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value.id] : []));
  expect(made.slice(6)).toMatchObject([
    { reason: { code: 'rate_limited' } },
    { reason: { code: 'rate_limited' } },
  ]);
  const other = await create(await seedProject(database.prisma));
  await store.finish((await store.claim(ids[0]!))!, DONE);
  expect(jobs.map(({ id, rank }) => [id, rank])).toEqual([
    [ids[0], 0],
    [ids[1], 1],
    [other.id, 0],
    [ids[2], 1],
  ]);
});

describe('a task that ends and claims the next', () => {
  const statuses = async () =>
    (await database.prisma.task.findMany({ orderBy: { createdAt: 'asc' } })).map(({ status }) => status);
  /** The first two are running. */
  async function createInTurn(count: number) {
    const ids: string[] = [];
    while (ids.length < count) {
      ids.push((await create()).id);
      await database.prisma.task.update({
        where: { id: ids.at(-1) },
        data: { createdAt: new Date(ids.length) },
      });
    }
    return { ids, first: (await store.claim(ids[0]!))!, second: (await store.claim(ids[1]!))! };
  }

  test("gets its tenant's oldest, for which no job is made", async () => {
    const { ids, first } = await createInTurn(4);
    expect(await store.finishAndClaim(first, DONE)).toMatchObject({ id: ids[2], attempt: 1, tool: 'work' });
    expect(await statuses()).toEqual(['completed', 'running', 'running', 'waiting']);
    expect(jobs).toHaveLength(2);
  });

  test('shares none with another that ends at the same time', async () => {
    const { ids, first, second } = await createInTurn(3);
    const next = await Promise.all([first, second].map((task) => store.finishAndClaim(task, DONE)));
    expect(next.map((task) => task?.id)).toEqual([ids[2], undefined]);
  });

  test('gets none if it had been stopped', async () => {
    const { first } = await createInTurn(4);
    await store.stop(first, CANCELLED);
    expect(await store.finishAndClaim(first, DONE)).toBeUndefined();
    expect(await statuses()).toEqual(['cancelled', 'running', 'queued', 'waiting']);
  });

  test('gets none while its tenant is past its share', async () => {
    const { ids, first } = await createInTurn(4);
    await database.prisma.task.update({ where: { id: ids[2] }, data: { status: 'running' } });
    expect(await store.finishAndClaim(first, DONE)).toBeUndefined();
  });

  test("gets neither another tenant's task nor a retry that is not due", async () => {
    const { ids, first } = await createInTurn(3);
    await database.prisma.task.update({ where: { id: ids[2] }, data: { dueAt: FUTURE } });
    const stranger = await seedProject(database.prisma);
    await Promise.all([1, 2, 3].map(() => create(stranger)));
    expect(await store.finishAndClaim(first, DONE)).toBeUndefined();
  });

  test('gets the steps of a retry', async () => {
    const { ids, first, second } = await createInTurn(2);
    await store.saveStep(second, 'fetch', '[1]');
    await store.requeue(second, { failed: true, delayMs: 3_600_000 });
    await database.prisma.task.update({ where: { id: ids[1] }, data: { dueAt: PAST } });
    expect((await store.finishAndClaim(first, DONE))?.request.steps).toEqual([['fetch', '[1]']]);
  });
});

test('the news of a finished task is what a watcher would read, unless its result is large', async () => {
  const finishWith = async (result: JsonObject) => {
    const task = (await store.claim((await create({ progressToken: 7, fingerprint: 'f' })).id))!;
    await store.finish(task, { result });
    return task;
  };
  const small = await finishWith(parseExact('{"id":12345678901234567891,"text":"\\u0000"}') as JsonObject);
  expect(parseTaskUpdate(lastNews as string)).toEqual(await reader.get(small));
  await finishWith({ text: 'x'.repeat(10_000) });
  expect(lastNews).toEqual([]);
});

test("an ending that has not been recorded keeps its request's spans when its task is deleted", async () => {
  const { id } = await create({ requestSpans: [] });
  await store.finish((await store.claim(id))!, DONE);
  await database.prisma.task.deleteMany();
  expect(await database.prisma.taskEnding.findUnique({ where: { taskId: id } })).toMatchObject({
    status: 'completed',
    requestSpans: '[]',
  });
});

test('a retry that is not yet due has no job, and holds up no other task', async () => {
  const task = (await store.claim((await create()).id))!;
  await store.requeue(task, { failed: true, delayMs: 3_600_000 });
  const next = await create();
  expect(jobs.map(({ id }) => id)).toEqual([task.id, next.id]);
  expect(await reader.tenantsWaiting()).toEqual([]);
});

test('of tasks that arrive together, one whose version has gone fails alone, and those of one key are one', async () => {
  const [first, gone, again] = await Promise.allSettled([
    create({ idempotencyKey: 'k' }),
    create({ versionId: 'gone' }),
    create({ idempotencyKey: 'k' }),
  ]);
  expect([first.status, again]).toEqual(['fulfilled', first]);
  const orphan = database.prisma.project.create({ data: { id: 'p', tenantId: 'gone', slug: 'main' } });
  expect(
    [(gone as PromiseRejectedResult).reason, await orphan.catch((error) => error)].map(isForeignKeyError),
  ).toEqual([true, true]);
  expect(
    new Set((await Promise.all([1, 2, 3].map(() => create({ idempotencyKey: 'l' })))).map(({ id }) => id))
      .size,
  ).toBe(1);
});

test("a task's arguments, answers and result keep every digit", async () => {
  const json = '{"id":1234567890123456789}';
  const value = parseExact(json) as JsonObject;
  const caller = { id: 't', kind: 'token' as const, name: 'ci', scopes: [] };
  const { id } = await create({
    request: { method: 'tools/call', params: value, caller, answers: { a: value } },
  });
  const claimed = (await store.claim(id))!;
  await store.finish(claimed, { result: value });

  expect(JSON.stringify(claimed.request.params)).toBe(json);
  expect(JSON.stringify(claimed.request.answers)).toBe(`{"a":${json}}`);
  expect(JSON.stringify((await reader.get(claimed))?.reply)).toBe(`{"result":${json}}`);
});

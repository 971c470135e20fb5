import { ATTR, type EntryQuery, type SpanParent } from '@berth/contracts';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';
import { toRows } from '../src/entries/trace-rows.ts';
import { createLogger } from '../src/logger.ts';
import { openTelemetry, type Telemetry } from '../src/telemetry.ts';
import { endSpan } from '../src/tracing.ts';
import { recordRequest, type RequestFacts } from './support/spans.ts';

const NOON = Date.UTC(2026, 0, 1, 12);

let database: TestDatabase;
let telemetry: Telemetry;
let projectId: string;

beforeAll(async () => {
  database = await openTestDatabase();
  telemetry = await openTelemetry(database, createLogger('silent'), undefined);
});
beforeEach(async () => ({ projectId } = await seedProject(database.prisma)));
afterAll(async () => {
  await telemetry.close();
  await database.close();
});

/** So many requests in one batch, a millisecond apart, each named by its number. */
async function recordMany(
  count: number,
  facts: RequestFacts = {},
  project = projectId,
): Promise<SpanParent[]> {
  const requests = Array.from({ length: count }, (_, index) =>
    recordRequest(telemetry.tracing, project, { name: `${index}`, startTime: NOON + index, ...facts }),
  );
  await telemetry.flush();
  return requests;
}

const packAll = async () => {
  while (!(await telemetry.traces.pack()));
};
const rowCount = () => database.prisma.trace.count({ where: { projectId } });
const entries = async (query: Partial<EntryQuery> = {}) =>
  (await telemetry.traces.entries(projectId, { limit: 200, ...query })).data;
const names = async () => (await entries()).map(({ name }) => name);
const spansOf = async (traceId: string, project = projectId) =>
  (await telemetry.traces.find(project, traceId))?.spans;
const countedBytes = async () =>
  (await database.prisma.storageChange.aggregate({ where: { projectId }, _sum: { traces: true } }))._sum
    .traces;

test('packing changes nothing that can be read', async () => {
  const odd = 'a\0b\x1ec"\\\nÜ\ud800';
  const requests: SpanParent[] = [];
  for (const attributes of [
    {
      [ATTR.input]: '{"city":"Oslo"}',
      [ATTR.callerId]: 'ada',
      [ATTR.decision]: 'allow',
      [ATTR.session]: 's',
    },
    { [ATTR.server]: odd, [ATTR.callerName]: odd, [ATTR.tool]: odd, [ATTR.composedBy]: 'all' },
    { [ATTR.kind]: 'function', [ATTR.keyId]: 'key', [ATTR.method]: 'GET', [ATTR.inspector]: true },
    { [ATTR.kind]: 'sql', [ATTR.keyId]: 'key' },
    { [ATTR.method]: 'tools/list', [ATTR.version]: 2, [ATTR.replayOf]: 'ab'.repeat(16) },
  ]) {
    const parent = recordRequest(telemetry.tracing, projectId, { name: odd, startTime: NOON, attributes });
    endSpan(telemetry.tracing.start('later', { role: 'queue', projectId, parent, startTime: NOON + 1 }));
    requests.push(parent);
    await telemetry.flush();
  }
  const queries: Partial<EntryQuery>[] = [
    {},
    { only: 'calls' },
    { only: 'calls', tool: 'a\ufffdb\ufffdc"\\\nÜ\ufffd' },
    { type: 'mcp' },
    { type: 'sql' },
    { type: 'function', tag: 'inspector' },
    { version: 2, replay_of: 'ab'.repeat(16) },
    { session: 's', text: '"city": "oslo"' },
  ];
  async function everything() {
    const calls = await telemetry.traces.toolCalls(projectId, { limit: 10 });
    return {
      lists: await Promise.all(queries.map(entries)),
      traces: await Promise.all(requests.map(({ traceId }) => telemetry.traces.find(projectId, traceId))),
      logs: await telemetry.traces.listWithSpans(projectId, { limit: 10, key_id: ['key'] }),
      calls: calls.map(({ spanId, callerId, decision, composedBy }) => [
        spanId,
        callerId,
        decision,
        composedBy,
      ]),
      inputs: await telemetry.traces.inputsOf(projectId, calls),
    };
  }
  const before = await everything();
  expect(before.lists.map(({ length }) => length)).toEqual([4, 2, 1, 1, 1, 1, 1, 1]);
  await packAll();
  expect(await rowCount()).toBe(0);
  expect(await database.prisma.tracePart.count({ where: { projectId } })).toBe(0);
  expect(await everything()).toEqual(before);
});

test('a batch is packed as it is written, and each of its traces is found', async () => {
  const requests = await recordMany(300);
  expect(await rowCount()).toBe(0);
  for (const index of [0, 255, 256, 299])
    expect(await spansOf(requests[index]!.traceId)).toMatchObject([{ name: `${index}` }]);
});

test.each<[string, RequestFacts]>([
  ['failed', { errorType: 'tool_error' }],
  ['slow', { durationMs: 1000 }],
  ['large', { attributes: { [ATTR.input]: 'x'.repeat(9000) } }],
  ["task's", { attributes: { [ATTR.longRunning]: true } }],
])('a %s entry keeps its row, also when a release without packs stored it', async (_, facts) => {
  await recordMany(10, facts);
  await database.prisma.trace.updateMany({ where: { projectId }, data: { mayPack: true } });
  await packAll();
  expect(await database.prisma.trace.count({ where: { projectId, mayPack: false } })).toBe(10);
});

test('rows wait until their period is over', async () => {
  await recordMany(1);
  await telemetry.traces.pack(new Date(NOON + 599_999));
  expect(await rowCount()).toBe(1);
});

test('a batch that was written twice is read once', async () => {
  const [{ traceId }] = (await recordMany(1)) as [SpanParent];
  const [span] = (await spansOf(traceId))!;
  const rows = Array.from({ length: 10 }, (_, index) =>
    toRows({ traceId, spans: [{ ...span!, id: `${index}`.repeat(16) }] }),
  ).flat();
  await telemetry.traces.write(rows);
  await telemetry.traces.write(rows);
  expect(await entries()).toHaveLength(11);
  expect(await spansOf(traceId)).toHaveLength(11);
});

test("a trace id that two projects share finds only the project's own", async () => {
  const parent = { traceId: 'ab'.repeat(16), spanId: 'cd'.repeat(8) };
  await recordMany(10, { parent });
  await recordMany(20, { parent }, 'theirs');
  expect(await spansOf(parent.traceId)).toHaveLength(10);
  expect(await spansOf(parent.traceId, 'a third')).toBeUndefined();
});

test('the newest requests of one very long trace are listed with their spans', async () => {
  await recordMany(3500, { parent: { traceId: 'ef'.repeat(16), spanId: 'cd'.repeat(8) } });
  const { data } = await telemetry.traces.listWithSpans(projectId, { limit: 2 });
  expect(data.map(({ spans }) => spans.map(({ name }) => name))).toEqual([['3499'], ['3498']]);
  expect(await spansOf('ef'.repeat(16))).toHaveLength(3000);
});

test('pruning takes the old traces out of a pack, and leaves the others', async () => {
  const requests = await recordMany(10);
  const before = await countedBytes();
  await telemetry.traces.prune(new Date(NOON + 8));
  expect(await names()).toEqual(['9', '8']);
  expect(await spansOf(requests[7]!.traceId)).toBeUndefined();
  expect(await spansOf(requests[8]!.traceId)).toHaveLength(1);
  expect(await countedBytes()).toBeLessThan(before!);
  await telemetry.traces.prune(new Date(NOON + 60_000));
  expect(await countedBytes()).toBe(0n);
});

test('to make room, the oldest go first, whether they are packed or not', async () => {
  await recordMany(10);
  await recordMany(1, { name: 'failed', startTime: NOON + 4.5, errorType: 'tool_error' });
  await telemetry.traces.dropOldest([projectId], 1);
  expect(await names()).toEqual(['9', '8', '7', '6']);
});

test("a deleted project's packs go too", async () => {
  await recordMany(10, {}, 'deleted');
  await telemetry.traces.dropOrphans();
  expect(await database.prisma.tracePack.count({ where: { projectId: 'deleted' } })).toBe(0);
});

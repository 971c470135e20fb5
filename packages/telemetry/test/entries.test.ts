import { ATTR, type Entry, type EntryQuery } from '@berth/contracts';
import { openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';
import * as fc from 'fast-check';
import { search } from '../src/entries/search.ts';
import { createLogger } from '../src/logger.ts';
import { openTelemetry, type Telemetry } from '../src/telemetry.ts';
import { recordRequest } from './support/spans.ts';

const NOON = Date.UTC(2026, 0, 1, 12);
const HOURS = 3 * 3_600_000;

const often = <T>(usual: T, ...rare: T[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 12 }, { arbitrary: fc.constantFrom(...rare), weight: 1 });
const some = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const CALL = fc.record({
  // Bursts in one millisecond, and stragglers over more slots than one round reads.
  at: fc.oneof(fc.constantFrom(0, 29_999, 30_000), fc.noBias(fc.nat(HOURS))),
  server: often('echo', 'weather'),
  tool: often('say', 'shout', 'whisper'),
  caller: often('ci', 'ada'),
  ms: often(1, 10, 99, 1000, 20_000),
  failed: often(false, true),
  text: often('plain', 'Needle "quoted"', '100%'),
});
const calls = await fc.sample(CALL, { seed: 7, numRuns: 1500 });

let database: TestDatabase;
let telemetry: Telemetry;
let projectId: string;
const ids: string[] = [];

beforeAll(async () => {
  database = await openTestDatabase();
  telemetry = await openTelemetry(database, createLogger('silent'), undefined);
  ({ projectId } = await seedProject(database.prisma));
  // In batches of every size, so that some are packed at once, in packs that overlap.
  for (const [index, { at, server, tool, caller, ms, failed, text }] of calls.entries()) {
    const { spanId } = recordRequest(telemetry.tracing, projectId, {
      startTime: NOON + at,
      durationMs: ms,
      errorType: failed ? 'tool_error' : undefined,
      attributes: {
        [ATTR.server]: server,
        [ATTR.tool]: tool,
        [ATTR.callerName]: caller,
        [ATTR.input]: JSON.stringify({ text }),
      },
    });
    ids.push(spanId);
    if (index < 600 && index % 50 === 0) await telemetry.flush();
  }
  await telemetry.flush();
});
afterAll(async () => {
  await telemetry.close();
  await database.close();
});

const time = fc.nat(HOURS).map((ms) => new Date(NOON + ms).toISOString());
const FILTERS = fc.record(
  {
    server: some(fc.constantFrom('echo', 'weather', 'none')),
    tool: some(fc.constantFrom('say', 'shout')),
    caller: some(fc.constantFrom('ci', 'ada')),
    status: some(fc.constantFrom('ok' as const, 'error' as const)),
    min_ms: some(fc.constantFrom(1, 10, 50, 1000)),
    tag: some(fc.constant('slow' as const)),
    text: some(fc.constantFrom('needle "QUOTED', '0%', 'p_ain')),
    since: some(time),
    until: some(time),
  },
  { requiredKeys: [] },
);

function expected(filters: Partial<EntryQuery>): string[] {
  const { server, tool, caller, status, min_ms = 0, tag, text = '', since, until } = filters;
  return calls
    .map((call, index) => ({ ...call, id: ids[index]! }))
    .filter(
      (call) =>
        [server ?? call.server, tool ?? call.tool, caller ?? call.caller].join() ===
          [call.server, call.tool, call.caller].join() &&
        (!status || call.failed === (status === 'error')) &&
        call.ms >= Math.max(min_ms, tag ? 1000 : 0) &&
        call.text.toLowerCase().includes(text.toLowerCase()) &&
        (!since || NOON + call.at >= Date.parse(since)) &&
        (!until || NOON + call.at < Date.parse(until)),
    )
    .sort((a, b) => b.at - a.at || (a.id < b.id ? 1 : -1))
    .map(({ id }) => id);
}

async function checkSearches(seed: number): Promise<void> {
  const property = fc.asyncProperty(FILTERS, fc.constantFrom(1, 10_000), async (filters, effort) => {
    const found: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await search(database.prisma, projectId, { ...filters, cursor, limit: 200 }, effort);
      found.push(...page.rows.map(({ spanId }) => spanId));
      cursor = page.next ?? undefined;
    } while (cursor);
    expect(found).toEqual(expected(filters));
  });
  await fc.assert(property, { seed, numRuns: 40 });
}

test('the pages of any search hold what a plain filter finds, however little effort each may take', async () => {
  const where = { projectId, status: 'ok', durationMs: { lt: 1000 } };
  expect(await database.prisma.trace.count({ where })).toBeGreaterThan(100);
  expect(await database.prisma.tracePack.count()).toBeGreaterThan(10);
  await checkSearches(7);
});

test('and so they do when all that is routine has been packed', async () => {
  while (!(await telemetry.traces.pack()));
  const rows = await database.prisma.trace.count();
  expect(rows).toBe(calls.filter(({ failed, ms }) => failed || ms >= 1000).length);
  await checkSearches(8);
});

test('a search that runs out of effort says how far it came', async () => {
  const page = await search(database.prisma, projectId, { text: 'nowhere', limit: 50 }, 1);
  expect(page.rows).toEqual([]);
  expect(page.reached! / 1000).toBeGreaterThan(NOON);
});

test("another project's search finds none of them", async () => {
  const ownersOf = async (project: string): Promise<Entry[]> =>
    (await telemetry.traces.entries(project, { limit: 5 })).data;
  expect([(await ownersOf(projectId)).length, await ownersOf('another')]).toEqual([5, []]);
});

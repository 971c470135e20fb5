import { ATTR } from '@berth/contracts';
import { openDatabase } from '@berth/db';
import { request } from '@berth/e2e/support/http';
import { TestPlatform } from '@berth/e2e/support/platform';
import { createLogger, endSpan, openTelemetry, type Tracing } from '@berth/telemetry';
import { EMBEDDED } from '../support/berth.ts';
import { atMost, inTurns, median, rounded } from '../support/report.ts';

const SIZES = [100_000, 1_000_000];
const PERIOD_MS = 6 * 86_400_000;
const BATCH = 5000;
const WARM_UP_ROUNDS = 3;
const ROUNDS = 15;

const dayAgo = new Date(Date.now() - 86_400_000).toISOString();
const QUERIES = [
  'entries',
  'entries?type=tool&server=server-1',
  'entries?server=server-2&version=2',
  'entries?tool=tool_3&caller=caller-7',
  'entries?tool=unknown',
  'entries?session=session-3',
  'entries?status=error',
  'entries?status=error&tool=tool_1&server=server-1',
  'entries?tag=slow',
  'entries?min_ms=500',
  `entries?until=${dayAgo}`,
  'entries?text=city-42',
  'entries?text=nowhere',
  'charts?range=1h',
  'charts?range=24h',
  'charts?range=7d',
  'charts?range=7d&server=server-1&tool=tool_1',
];

/** 3 servers of 4 tools, 20 callers, 100 calls a session; one call in 53 fails, and one in 199 is slow. */
function record(tracing: Tracing, projectId: string, index: number, share: number, now: number): void {
  const startTime = now - PERIOD_MS * (1 - share);
  const tool = `tool_${index % 4}`;
  const span = tracing.start(
    `tools/call ${tool}`,
    { role: 'request', projectId, parent: undefined, startTime },
    {
      [ATTR.method]: 'tools/call',
      [ATTR.server]: `server-${index % 3}`,
      [ATTR.version]: 1 + Math.floor(share * 5),
      [ATTR.tool]: tool,
      [ATTR.callerName]: `caller-${index % 20}`,
      [ATTR.session]: `session-${Math.floor(index / 100)}`,
      [ATTR.input]: JSON.stringify({ city: `city-${index % 101}` }),
    },
  );
  const ms = index % 199 === 0 ? 1500 : 1 + (index % 37);
  endSpan(span, index % 53 === 0 ? { type: 'tool_error' } : undefined, startTime + ms);
}

/** A platform whose one project has that many traces, stored by the platform's own recorder. */
async function platformWith(size: number, running: AsyncDisposableStack) {
  // So that none of them gives way to the tenant's budget.
  const settings = { ...EMBEDDED, BERTH_LIMIT_STORAGE_BYTES: String(2 ** 40) };
  const platform = running.adopt(await TestPlatform.create(settings), (each) => each.remove());
  await platform.start();
  const tenant = (await request('POST', `${platform.url}/v1/tenants`, platform.adminToken, { slug: 'bench' }))
    .body;
  await platform.stop();

  const { dataDir } = platform.storage;
  const database = await openDatabase({
    url: undefined,
    dataDir,
    runtimeDir: dataDir,
    onError: console.error,
  });
  const telemetry = await openTelemetry(database, createLogger('error'), undefined);
  for (let index = 0, now = Date.now(); index < size; index++) {
    record(telemetry.tracing, tenant.project.id, index, index / size, now);
    if (index % BATCH === 0) await telemetry.flushTallies();
  }
  await telemetry.close();
  const packs = await database.prisma.tracePack.aggregate({ _sum: { count: true } });
  const stored = (await database.prisma.trace.count()) + (packs._sum.count ?? 0);
  await database.close();
  if (stored !== size) throw new Error(`${stored} of ${size} traces were stored.`);

  await platform.start();
  return async (query: string) => {
    const start = performance.now();
    const { status, body } = await request(
      'GET',
      `${platform.url}/v1/projects/${tenant.project.id}/${query}`,
      tenant.token,
    );
    if (status !== 200) throw new Error(`${query}: ${JSON.stringify(body)}`);
    return performance.now() - start;
  };
}

/** The console's list, filters and charts, with ten times as many traces in the same six days. */
export default async function traceSearch(running: AsyncDisposableStack): Promise<void> {
  const platforms = [];
  for (const size of SIZES) platforms.push(await platformWith(size, running));
  // Otherwise the first query alone would pay for the start of the last platform.
  for (const query of QUERIES) await inTurns(platforms, WARM_UP_ROUNDS, (time) => time(query));
  const table: Record<string, object> = {};
  let worst = 0;
  for (const query of QUERIES) {
    const times = await inTurns(platforms, ROUNDS, (time) => time(query));
    const [few = 0, many = 0] = Array.from(times.values(), median);
    table[query] = {
      'ms, 100,000': rounded(few),
      'ms, 1,000,000': rounded(many),
      ratio: rounded(many / few),
    };
    worst = Math.max(worst, many / few);
  }
  console.table(table);
  atMost('The query that grows most, a million traces against 100,000', worst, 2);
}

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { ATTR, type Span, TraceDetail, type TraceQuery, readSettings } from '@berth/contracts';
import { eventually, openTestDatabase, seedProject, type TestDatabase } from '@berth/db/testing';
import { createLogger } from '../src/logger.ts';
import { ExceptionGroups } from '../src/tallies/exception-groups.ts';
import { openTelemetry, type Telemetry } from '../src/telemetry.ts';
import { TraceStore } from '../src/trace-store.ts';
import { endSpan, parentFromHeader, type Tracing } from '../src/tracing.ts';
import { recordRequest, startRequest } from './support/spans.ts';

const NOON = Date.UTC(2026, 0, 1, 12);

let database: TestDatabase;
let store: TraceStore;
let projectId: string;

beforeAll(async () => {
  database = await openTestDatabase();
  store = new TraceStore(database);
});
beforeEach(async () => ({ projectId } = await seedProject(database.prisma)));
afterAll(() => database.close());

const open = (variables = {}, log = createLogger('silent')) =>
  openTelemetry(database, log, readSettings(variables).collector);

/** One node's life: what `work` recorded has been written by the end of it. */
async function onNode<T>(work: (tracing: Tracing) => T, node: Promise<Telemetry> = open()): Promise<T> {
  const telemetry = await node;
  const result = work(telemetry.tracing);
  await telemetry.close();
  return result;
}

const list = (query: Partial<TraceQuery> = {}, project = projectId) =>
  store.list(project, { limit: 50, ...query });
const namesIn = async (...args: Parameters<typeof list>) =>
  (await list(...args)).data.map(({ name }) => name);
const spanNames = async (traceId: string, project = projectId) =>
  (await store.find(project, traceId))?.spans.map(({ name }) => name);

test("a request is listed with its spans, however many SQL requests a newer one's trace has", async () => {
  await onNode((tracing) => {
    startRequest(tracing, projectId, { startTime: NOON }).end();
    const { context: parent, end } = startRequest(tracing, projectId, { startTime: NOON + 1 });
    for (let count = 0; count < 1000; count++)
      endSpan(tracing.start('SELECT', { role: 'request', projectId, parent }, { [ATTR.kind]: 'sql' }));
    end();
  });
  const { data } = await store.listWithSpans(projectId, { limit: 2, kind: 'mcp' });
  expect(data.map(({ spans }) => spans.length)).toEqual([1, 1]);
});

describe('recording', () => {
  test('a request is stored and counted without being asked, with its spans and their events', async () => {
    const { tracing, metrics } = await open();
    const { context, end } = startRequest(tracing, projectId, { startTime: NOON, durationMs: 12.5 });
    const child = tracing.start('execute', {
      role: 'execute',
      projectId,
      parent: context,
      startTime: NOON + 1,
    });
    child.addEvent('log', { [ATTR.logMessage]: 'hello' }, NOON + 2);
    endSpan(child, { type: 'exception', message: 'No.' }, NOON + 3);
    end();

    await eventually(async () => expect(await metrics.render()).toContain('berth_traces_stored_total 1\n'));
    expect(TraceDetail.parse(await store.find(projectId, context.traceId))).toMatchObject({
      name: 'tools/call echo',
      status: 'ok',
      started_at: '2026-01-01T12:00:00.000Z',
      duration_ms: 12.5,
      server: 'echo',
      version: 1,
      caller: 'ci',
      spans: [
        { id: context.spanId, parent_id: null },
        {
          parent_id: context.spanId,
          status: 'error',
          status_message: 'No.',
          events: [{ name: 'log', time_ms: NOON + 2, attributes: { [ATTR.logMessage]: 'hello' } }],
        },
      ],
    });
  });

  test('spans from another node join their trace', async () => {
    const parent = await onNode((tracing) => recordRequest(tracing, projectId, { startTime: NOON }));
    await onNode((tracing) => endSpan(tracing.start('queue', { role: 'queue', projectId, parent })));
    expect(await spanNames(parent.traceId)).toEqual(['tools/call echo', 'queue']);
  });

  test("two projects whose callers chose the same trace id see none of each other's spans", async () => {
    const traceId = 'ab'.repeat(16);
    const parent = parentFromHeader(`00-${traceId}-${'cd'.repeat(8)}-00`);
    expect(parent).toEqual({ traceId, spanId: 'cd'.repeat(8) });
    await onNode((tracing) => {
      endSpan(tracing.start('their step', { role: 'custom', projectId: 'theirs', parent }));
      recordRequest(tracing, projectId, { name: 'our request', parent });
      recordRequest(tracing, 'theirs', { name: 'their request', parent, startTime: NOON });
    });
    expect(await spanNames(traceId)).toEqual(['our request']);
    expect(await spanNames(traceId, 'theirs')).toEqual(['their request', 'their step']);
    expect(await spanNames(traceId, 'a third')).toBeUndefined();
    expect(await namesIn()).toEqual(['our request']);
  });

  test.each([
    ['name another project', { [ATTR.project]: 'victim', [ATTR.role]: 'request' }],
    ['fill it', Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`key${index}`, index]))],
  ])("a span stays in its project when a tenant's attributes %s", async (_, attributes) => {
    const { traceId } = await onNode((tracing) => {
      const parent = recordRequest(tracing, projectId, { startTime: NOON });
      endSpan(tracing.start('custom', { role: 'custom', projectId, parent }, attributes));
      return parent;
    });
    expect(await spanNames(traceId)).toEqual(['tools/call echo', 'custom']);
    expect(await namesIn({}, 'victim')).toEqual([]);
  });

  test('NUL and the column separator are kept in spans, and replaced in the summary', async () => {
    const text = 'a\0b\x1ec"\\';
    const attributes = { [ATTR.server]: text, [ATTR.method]: text, [ATTR.callerName]: text };
    const { traceId } = await onNode((tracing) =>
      recordRequest(tracing, projectId, { name: text, attributes }),
    );
    const shown = 'a\ufffdb\ufffdc"\\';
    expect((await list()).data).toMatchObject([{ name: shown, server: shown, method: shown, caller: shown }]);
    expect((await store.find(projectId, traceId))?.spans).toMatchObject([{ name: text, attributes }]);
  });

  test('a request that ended before its server or caller was known is stored', async () => {
    await onNode((tracing) =>
      endSpan(tracing.start('ping', { role: 'request', projectId, parent: undefined })),
    );
    expect((await list()).data).toMatchObject([{ name: 'ping', server: '', version: 0, caller: '' }]);
  });

  test('a trace that the database refuses is dropped and counted, and holds up no other', async () => {
    const node = open();
    await onNode((tracing) => {
      recordRequest(tracing, projectId, { name: 'before', startTime: NOON });
      recordRequest(tracing, projectId, { name: 'refused', attributes: { [ATTR.version]: 2 ** 40 } });
      recordRequest(tracing, projectId, { name: 'after', startTime: NOON + 1 });
    }, node);
    expect(await namesIn()).toEqual(['after', 'before']);
    expect(await (await node).metrics.render()).toContain('berth_traces_dropped_total 1\n');
  });

  test('writing a batch again changes nothing', async () => {
    const { traceId } = await onNode((tracing) => recordRequest(tracing, projectId));
    const row = await database.prisma.trace.findFirstOrThrow({ where: { projectId } });
    await store.write([{ ...row, status: 'ok', startedAt: Number(row.startedAt) }]);
    expect(await spanNames(traceId)).toHaveLength(1);
  });
});

describe('reading', () => {
  test('pages run newest first and hold each trace once, even where traces started together', async () => {
    const starts = [0, 1, 1, 1, 1, 2];
    await onNode((tracing) => {
      for (const start of starts)
        recordRequest(tracing, projectId, { name: `${start}`, startTime: NOON + start });
    });
    const first = await list({ limit: 2 });
    const second = await list({ limit: 2, cursor: first.next_cursor! });
    const third = await list({ limit: 2, cursor: second.next_cursor! });
    const traces = [first, second, third].flatMap(({ data }) => data);
    expect(traces.map(({ name }) => Number(name))).toEqual(starts.toReversed());
    expect(new Set(traces.map(({ id }) => id)).size).toBe(starts.length);
    expect(third.next_cursor).toBeNull();
  });

  test('a list can be narrowed by status, server and method', async () => {
    await onNode((tracing) => {
      recordRequest(tracing, projectId, { name: 'failed', errorType: 'tool_error' });
      recordRequest(tracing, projectId, { name: 'cancelled', errorType: 'cancelled' });
      recordRequest(tracing, projectId, { name: 'elsewhere', attributes: { [ATTR.server]: 'weather' } });
      recordRequest(tracing, projectId, { name: 'listed', attributes: { [ATTR.method]: 'tools/list' } });
    });
    expect(await namesIn({ status: 'error' })).toEqual(['failed']);
    expect(await namesIn({ status: 'cancelled' })).toEqual(['cancelled']);
    expect(await namesIn({ server: 'weather' })).toEqual(['elsewhere']);
    expect(await namesIn({ method: 'tools/list' })).toEqual(['listed']);
  });

  test("a made-up cursor is the caller's mistake, and a made-up id is not found", async () => {
    await expect(list({ cursor: 'page-2' })).rejects.toMatchObject({ code: 'invalid_request' });
    expect(await store.find(projectId, 'a\0b')).toBeUndefined();
  });
});

describe('pruning', () => {
  const rowsOf = async (project: string) => {
    const where = { projectId: project };
    return [await database.prisma.trace.count({ where }), await database.prisma.tracePart.count({ where })];
  };

  test('it removes all that is old, in as many batches as it takes, and nothing newer', async () => {
    await onNode((tracing) => {
      for (let index = 0; index < 5001; index++)
        recordRequest(tracing, projectId, { startTime: NOON - 1, errorType: 'tool_error' });
      const parent = recordRequest(tracing, projectId, { name: 'kept', startTime: NOON });
      endSpan(tracing.start('old', { role: 'queue', projectId, parent, startTime: NOON - 1 }));
    });
    expect(await rowsOf(projectId)).toEqual([5002, 1]);
    await store.prune(new Date(NOON));
    expect(await rowsOf(projectId)).toEqual([1, 0]);
    expect(await namesIn()).toEqual(['kept']);
  });

  test("a project's own retention cuts it shorter, for that project alone", async () => {
    const other = (await seedProject(database.prisma)).projectId;
    await database.prisma.project.update({
      where: { id: projectId },
      data: { recording: { retention_ms: 60_000 } },
    });
    await onNode((tracing) => {
      for (const project of [projectId, other])
        for (const age of [0, 120_000]) recordRequest(tracing, project, { startTime: Date.now() - age });
    });
    await store.prune(new Date(NOON));
    expect([await rowsOf(projectId), await rowsOf(other)]).toEqual([
      [1, 0],
      [2, 0],
    ]);
  });

  test('it reaches the traces of a project that has been deleted', async () => {
    const deleted = randomUUID();
    await onNode((tracing) => recordRequest(tracing, deleted, { startTime: NOON - 1 }));
    expect(await rowsOf(deleted)).toEqual([1, 0]);
    await store.prune(new Date(NOON));
    expect(await rowsOf(deleted)).toEqual([0, 0]);
  });

  test("a deleted project's exceptions, facets and counts go too", async () => {
    const deleted = randomUUID();
    await onNode((tracing) => {
      for (const project of [deleted, projectId, 'z']) {
        const span = tracing.start(
          'tools/call',
          { role: 'request', projectId: project, parent: undefined },
          { [ATTR.method]: 'tools/call' },
        );
        endSpan(span.addEvent('exception', { [ATTR.exceptionType]: 'Error' }, Date.now()));
      }
    });
    await store.dropOrphans();
    const { exceptionGroup, traceFacet, traceCount } = database.prisma;
    const where = { projectId: { in: [deleted, projectId] } };
    const rows = await Promise.all([
      exceptionGroup.findMany({ where }),
      traceFacet.findMany({ where }),
      traceCount.findMany({ where }),
    ]);
    expect(rows.map((some) => [...new Set(some.map((row) => row.projectId))])).toEqual([
      [projectId],
      [projectId],
      [projectId],
    ]);
  });

  test('a span cannot outlive it by claiming to start in the future', async () => {
    const startTime = Date.UTC(2200, 0);
    await onNode((tracing) => {
      const span = tracing.start('custom', { role: 'custom', projectId, parent: undefined, startTime });
      endSpan(span, undefined, startTime);
    });
    expect(await rowsOf(projectId)).toEqual([0, 1]);
    await store.prune(new Date(Date.UTC(2199, 0)));
    expect(await rowsOf(projectId)).toEqual([0, 0]);
  });
});

test('exceptions whose save failed are saved later, and the latest of them is shown', async () => {
  const groups = new ExceptionGroups(database);
  const occur = (number: number) => {
    const attributes = { [ATTR.exceptionType]: 'Error', [ATTR.exceptionMessage]: `Order ${number}` };
    const events = [{ name: 'exception', time_ms: NOON + number, attributes }];
    const span = { attributes: { [ATTR.project]: projectId, [ATTR.version]: number }, events };
    groups.count(`trace-${number}`, span as unknown as Span);
  };
  await database.pool.query('ALTER TABLE exception_groups RENAME TO away');
  occur(1);
  const failing = groups.save();
  occur(2);
  await expect(failing).rejects.toThrow('does not exist');
  await database.pool.query('ALTER TABLE away RENAME TO exception_groups');
  await groups.save();
  expect(await database.prisma.exceptionGroup.findMany({ where: { projectId } })).toMatchObject([
    { count: 2, message: 'Order 2', traceId: 'trace-2', firstVersion: 1, lastVersion: 2 },
  ]);
});

describe('OTLP export', () => {
  async function recordTo(collectorStatus: number, variables = {}) {
    const received: { url?: string; body: unknown }[] = [];
    await using collector = createServer((request, response) => {
      const type = request.headers['content-type'];
      void (type === 'application/json' ? json(request) : Promise.resolve(type)).then((body) => {
        received.push({ url: request.url, body });
        response.writeHead(collectorStatus, { connection: 'close' }).end();
      });
    }).listen(0, '127.0.0.1');
    await once(collector, 'listening');
    const warnings: unknown[] = [];
    const log = Object.assign(createLogger('silent'), {
      warn: (_facts: unknown, text: unknown) => warnings.push(text),
    });
    const OTEL_EXPORTER_OTLP_ENDPOINT = `http://127.0.0.1:${(collector.address() as AddressInfo).port}/otlp/`;
    const node = open({ OTEL_EXPORTER_OTLP_ENDPOINT, ...variables }, log);
    return { received, warnings, ...(await onNode((tracing) => recordRequest(tracing, projectId), node)) };
  }

  test('the standard variables name the service, and choose the protocol and the share', async () => {
    const named = await recordTo(200, {
      OTEL_SERVICE_NAME: 'mcp',
      OTEL_RESOURCE_ATTRIBUTES: 'service.name=x, team=a%2Cb=c',
    });
    const attributes = [{ value: { stringValue: 'mcp' } }, { key: 'team', value: { stringValue: 'a,b=c' } }];
    expect(named.received).toMatchObject([{ body: { resourceSpans: [{ resource: { attributes } }] } }]);
    const binary = await recordTo(200, { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf' });
    expect(binary.received).toMatchObject([{ body: 'application/x-protobuf' }]);
    const none = await recordTo(200, { OTEL_TRACES_SAMPLER: 'traceidratio', OTEL_TRACES_SAMPLER_ARG: '0' });
    expect(none.received).toEqual([]);
    expect(await namesIn()).toHaveLength(3);
  });

  test('spans reach the collector as well as the store', async () => {
    const { received, traceId } = await recordTo(200);
    const resource = { attributes: [{ key: 'service.name', value: { stringValue: 'berth' } }] };
    const scopeSpans = [{ spans: [{ traceId, name: 'tools/call echo' }] }];
    expect(received).toMatchObject([
      { url: '/otlp/v1/traces', body: { resourceSpans: [{ resource, scopeSpans }] } },
    ]);
    expect(await namesIn()).toEqual(['tools/call echo']);
  });

  test('a collector that refuses them is logged, and costs the store nothing', async () => {
    expect((await recordTo(401)).warnings[0]).toContain('(401); check OTEL_EXPORTER_OTLP_HEADERS');
    expect(await namesIn()).toEqual(['tools/call echo']);
  });
});

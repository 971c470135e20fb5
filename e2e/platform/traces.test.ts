import { randomBytes } from 'node:crypto';
import { ATTR, CUT_MARK, type TraceDetail } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import type { Endpoint } from '../support/endpoint.ts';
import { mockServer } from '../support/mock-server.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const SERVER = {
  ...serverWith(
    {
      journey: `console.warn('at %s', 'sea', { knots: 7 }); yield { progress: 1 }; await ctx.span('dock', () => fetch(input.url)); return text('ashore');`,
      fail: 'sink();',
      survive: `try { sink(); } catch (error) { console.error('so:', Object.assign(error, { deck: 2 })); } return text('');`,
      echo: 'return McpResponse.json(input);',
      chatter: `for (let n = 0; n < 3; n++) { console.log(input.name); await sleep(5); } return text('');`,
      flood: `for (let n = 0; n < 2000; n++) console.log('x'.repeat(1000)); return text('');`,
    },
    `import { sink } from './lib/sink.ts';`,
  ),
  'lib/sink.ts': `type Unused = 1;\r\n\r\nexport function sink(): never {\r\n  throw new TypeError('holed');\r\n}\r\n`,
};

let tenant: Tenant;
let server: Endpoint;
beforeAll(async () => void ({ tenant, server } = await deployed(SERVER)));

const eventsOf = ({ spans }: TraceDetail, name: string) =>
  spans
    .flatMap(({ events }) => events)
    .filter((event) => event.name === name)
    .map(({ attributes }) => attributes);
const logsOf = (trace: TraceDetail) => eventsOf(trace, 'log').map((line) => line[ATTR.logMessage] as string);

test('one trace spans the gateway, the queue, the worker and what it fetches', async () => {
  await using outside = await mockServer();
  const input = { url: `${outside.url}/port` };
  const trace = await tenant.traceOf(await server.call('journey', input));
  expect(trace).toMatchObject({ name: 'tools/call journey', status: 'ok', server: 'app', version: 1 });

  const nameOf = (id: string | null) => trace.spans.find((span) => span.id === id)?.name;
  expect(Object.fromEntries(trace.spans.map(({ name, parent_id }) => [name, nameOf(parent_id)]))).toEqual({
    'tools/call journey': undefined,
    queue: 'tools/call journey',
    'cold start': 'tools/call journey',
    execute: 'tools/call journey',
    dock: 'execute',
    [`GET ${new URL(outside.url).host}`]: 'execute',
  });
  const { attributes } = trace.spans.find(({ id }) => id === trace.span_id)!;
  expect(JSON.parse(attributes[ATTR.input] as string)).toEqual(input);
  expect(attributes[ATTR.output]).toContain('ashore');
  expect(eventsOf(trace, 'log')).toEqual([
    { [ATTR.logLevel]: 'warning', [ATTR.logMessage]: 'at sea { knots: 7 }' },
  ]);
  expect(eventsOf(trace, 'progress')).toEqual([{ progress: 1 }]);
});

test("an exception's stack names the tenant's own files and lines, and the caller gets no stack", async () => {
  const answer = await server.call('fail');
  expect(answer.body.result).toMatchObject({ isError: true, content: [{ text: 'Error: holed' }] });
  const trace = await tenant.traceOf(answer);
  expect(trace.status).toBe('error');
  expect(eventsOf(trace, 'exception')[0]![ATTR.exceptionStack]).toMatch(
    /^TypeError: holed\n {4}at sink \(lib\/sink\.ts:4:9\)\n {4}at .*server\.ts:5:\d+\)$/,
  );
});

test('so does the stack of an error that is only logged', async () => {
  const [log] = eventsOf(await tenant.traceOf(await server.call('survive')), 'log');
  expect(Object.values(log!)).toContainEqual(
    expect.stringMatching(
      /^so: TypeError: holed\n {4}at sink \(lib\/sink\.ts:4:9\)\n {4}at .*server\.ts:6:.*deck: 2/s,
    ),
  );
});

test('calls that overlap keep their own log lines', async () => {
  const names = ['a', 'b', 'c'];
  const traces = await Promise.all(
    names.map(async (name) => tenant.traceOf(await server.call('chatter', { name }))),
  );
  expect(traces.map((trace) => logsOf(trace).join(''))).toEqual(['aaa', 'bbb', 'ccc']);
});

test('secrets are redacted, and the caller still gets them', async () => {
  const answer = await server.call('echo', { password: 'hunter2', note: `use ${tenant.token}`, nul: '\0' });
  expect(JSON.stringify(answer.body)).toContain('hunter2');
  const recorded = JSON.stringify(await tenant.traceOf(answer));
  expect(recorded).not.toMatch(new RegExp(`hunter2|${tenant.token}`));
  expect(recorded).toContain('use [redacted]');
});

test('long payloads and logs are cut, and marked', async () => {
  const { spans } = await tenant.traceOf(await server.call('echo', { text: 'x'.repeat(100_000) }));
  const input = spans[0]!.attributes[ATTR.input] as string;
  expect([input.length, input.endsWith(CUT_MARK)]).toEqual([64 * 1024 + CUT_MARK.length, true]);
  const logs = logsOf(await tenant.traceOf(await server.call('flood')));
  expect(logs.at(-1)).toContain('log_bytes');
  expect(logs.join('').length).toBeLessThan(257 * 1024);
});

test("a caller's trace id is kept, and shows nothing of another tenant who uses it too", async () => {
  const id = randomBytes(16).toString('hex');
  const meta = { traceparent: `00-${id}-00f067aa0ba902b7-01` };
  const other = await deployed(ECHO);
  await other.tenant.traceOf(await other.server.call('echo', { text: 'theirs' }, { meta }));
  const trace = await tenant.traceOf(await server.call('echo', { text: 'ours' }, { meta }));
  expect([trace.id, trace.spans[0]!.parent_id]).toEqual([id, '00f067aa0ba902b7']);
  expect(JSON.stringify(trace)).not.toContain('theirs');
});

test('every request is listed, newest first, and neither initialize nor a list starts a sandbox', async () => {
  const own = await newTenant();
  const session = await (await own.deploy(ECHO)).initialize();
  const listed = await own.traceOf(await session.send('tools/list'));
  await session.send('tools/call', { name: 'absent' });
  expect(listed.spans).toHaveLength(1);
  const names = async (query: string) =>
    (await own.api('GET', `/traces${query}`)).body.data.map(({ name }: any) => name);
  await eventually(async () =>
    expect(await names('')).toEqual(['tools/call absent', 'tools/list', 'initialize']),
  );
  expect(await names('?status=error')).toEqual(['tools/call absent']);
});

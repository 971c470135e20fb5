import { eventually } from '@berth/db/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { type Endpoint, type Session, textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { eventsOf, rawEventsOf, read, request } from '../support/http.ts';
import { mockServer } from '../support/mock-server.ts';
import { serverWith } from '../support/sources.ts';
import { accept, ELICITS, ExtensionTask, newestTask } from '../support/tasks.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

const STEPS = `await ctx.progress({ progress: 1 }); await fetch(input.url); for (const progress of [2, 3]) await ctx.progress({ progress }); await fetch(input.url); return text('done');`;
const ASKS = `return text((await ctx.elicit('Who?', z.object({ name: z.string() }))).content.name);`;
const SERVER = serverWith({
  direct: STEPS,
  'task @LongRunning()': STEPS,
  'ask-direct': ASKS,
  'ask-task @LongRunning()': ASKS,
  log: `ctx.log.error('private'); ctx.sendLog('debug', 'a'); ctx.sendLog('error', 'b'); return text('');`,
});
const PROGRESS = { id: 'call', meta: { progressToken: 'p' } };

let tenant: Tenant;
let server: Endpoint;
beforeAll(async () => void ({ tenant, server } = await deployed(SERVER)));

/** Reads a call's stream up to its first message, and drops the connection. */
async function dropAfterFirst(session: Session, name: string, input: object = {}) {
  const seen = [];
  for await (const event of rawEventsOf(
    await session.open('tools/call', { name, arguments: input }, PROGRESS),
  )) {
    seen.push(event);
    if (event.data) break;
  }
  return { opening: seen[0]!, id: seen.at(-1)!.id!, message: JSON.parse(seen.at(-1)!.data) };
}
const summary = (events: any[]) =>
  events.map((event) => event.params?.progress ?? `${event.id} ${textOf({ body: event })}`);

describe.each(['direct', 'task'])('the stream of a %s call', (kind) => {
  test('is resumed with what was missed, and from an earlier id with more', async () => {
    await using outside = await gate();
    const session = await server.initialize();
    const { opening, id } = await dropAfterFirst(session, kind, { url: outside.url });
    expect(opening).toMatchObject({ id: expect.any(String), data: '' });
    outside.open();
    await outside.reached(2);
    expect(summary((await read(await session.resume(id))).events)).toEqual([2, 3, 'call done']);
    expect(summary((await read(await session.resume(opening.id!))).events)).toEqual([1, 2, 3, 'call done']);
    expect(outside.requests).toHaveLength(2);
  });

  test('is resumed while it runs, with ids that are all different', async () => {
    await using outside = await gate();
    const session = await server.initialize();
    const { opening, id } = await dropAfterFirst(session, kind, { url: outside.url });
    const resumed = await session.resume(id);
    outside.open();
    const events = await Array.fromAsync(rawEventsOf(resumed));
    expect(summary(events.filter(({ data }) => data).map(({ data }) => JSON.parse(data)))).toEqual([
      2,
      3,
      'call done',
    ]);
    expect(new Set([opening.id, id, ...events.map((event) => event.id)]).size).toBe(events.length + 2);
  });

  test('does not ask again what it has asked, and takes the answer', async () => {
    const session = await server.initialize('2025-06-18', ELICITS);
    const { opening, id, message } = await dropAfterFirst(session, `ask-${kind}`);
    // Clients before 2025-11-25 choke on an event without data.
    expect(opening.data).not.toBe('');
    const resumed = await session.resume(id);
    await session.respond(message, { result: accept({ name: 'Ada' }) });
    expect(summary((await read(resumed)).events)).toEqual(['call Ada']);
  });

  test('gives nothing to another caller who has one of its ids', async () => {
    await using outside = await gate();
    const { opening } = await dropAfterFirst(await server.initialize(), kind, { url: outside.url });
    outside.open();
    const stranger = await server.as((await tenant.newToken(['mcp'])).token).initialize();
    expect((await read(await stranger.resume(opening.id!))).body).toEqual({
      jsonrpc: '2.0',
      id: 'call',
      error: expect.anything(),
    });
  });
});

test("a batch that waits for a task is resumed with the task's result", async () => {
  await using outside = await gate();
  const task = await ExtensionTask.start(server, 'task', { url: outside.url });
  const session = await server.initialize('2025-03-26');
  const params = { name: 'wait_for_task', arguments: { task_id: task.id }, _meta: PROGRESS.meta };
  const events = rawEventsOf(
    await session.fetch('POST', [{ jsonrpc: '2.0', id: 'call', method: 'tools/call', params }]),
  );
  const { id } = (await events.next()).value;
  await events.return(undefined);
  await outside.reached();
  await session.send('ping');
  outside.open();
  expect(summary((await read(await session.resume(id))).events).at(-1)).toBe('call done');
});

test('a task is cancelled by its request id after its stream was dropped', async () => {
  await using outside = await gate();
  const own = await deployed(SERVER);
  const session = await own.server.initialize();
  await dropAfterFirst(session, 'task', { url: outside.url });
  await newestTask(own.tenant, 'running');
  await session.notify('notifications/cancelled', { requestId: 'call' });
  expect((await newestTask(own.tenant, 'cancelled')).attempt).toBe(1);
});

test.each(['direct', 'task'])(
  'the official client is told that there is no more of a %s call that it cancelled',
  async (name) => {
    await using outside = await gate();
    const gets: [resumes: boolean, status: number][] = [];
    const client = new Client({ name: 'e2e', version: '1' });
    await client.connect(
      new StreamableHTTPClientTransport(new URL(server.url), {
        requestInit: { headers: { authorization: `Bearer ${server.token}` } },
        async fetch(url, init) {
          const response = await fetch(url, init);
          if (init?.method === 'GET')
            gets.push([new Headers(init.headers).has('last-event-id'), response.status]);
          return response;
        },
      }),
    );
    const leaving = new AbortController();
    const call = client.callTool({ name, arguments: { url: outside.url } }, undefined, {
      signal: leaving.signal,
      onprogress: () => leaving.abort(),
    });
    await expect(call).rejects.toThrow('abort');
    outside.open();
    await eventually(() =>
      expect(gets).toEqual([
        [false, 200],
        [true, 204],
      ]),
    );
    await client.close();
  },
);

test('a progress token too long to repeat in every event is refused', async () => {
  const session = await server.initialize();
  const send = (length: number) =>
    session.send('tools/call', { name: 'log' }, { meta: { progressToken: 'p'.repeat(length) } });
  expect([(await send(256)).status, (await send(257)).status]).toEqual([200, 400]);
});

test('an id that we never sent is refused', async () => {
  expect((await (await server.initialize()).resume('42')).status).toBe(400);
});

test("a session's newer stream ends its older one", async () => {
  const session = await server.initialize();
  const older = eventsOf(await session.fetch('GET'));
  const newer = eventsOf(await session.fetch('GET'));
  expect((await older.next()).done).toBe(true);
  await session.fetch('DELETE');
  expect((await newer.next()).done).toBe(true);
});

test("log messages go out by the client's level, and the trace's own never do", async () => {
  const logsOf = ({ events }: { events: any[] }) => events.slice(0, -1).map(({ params }) => params.data);
  expect(logsOf(await server.call('log'))).toEqual([]);
  expect(
    logsOf(await server.call('log', {}, { meta: { 'io.modelcontextprotocol/logLevel': 'info' } })),
  ).toEqual(['b']);
  const session = await server.initialize();
  expect(logsOf(await session.send('tools/call', { name: 'log' }))).toEqual(['a', 'b']);
  await session.send('logging/setLevel', { level: 'warning' });
  expect(logsOf(await session.send('tools/call', { name: 'log' }))).toEqual(['b']);
});

describe('HTTP+SSE', () => {
  test('serves the official client at the same URL: calls, progress, questions and list changes', async () => {
    const steps: number[] = [];
    // This client drops progress that arrives together with the result, so the tool waits before it returns.
    await using outside = await mockServer((_request, response) => {
      const expected = outside.requests.length === 1 ? 1 : 3;
      void eventually(() => expect(steps).toHaveLength(expected)).then(() => response.end());
    });
    const own = await deployed(SERVER);
    const client = new Client({ name: 'e2e', version: '1' }, { capabilities: ELICITS });
    const changed = new Promise((resolve) =>
      client.setNotificationHandler(ToolListChangedNotificationSchema, resolve),
    );
    client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { name: 'Ada' } }));
    await client.connect(
      new SSEClientTransport(new URL(own.server.url), {
        requestInit: { headers: { authorization: `Bearer ${own.server.token}` } },
      }),
    );
    await client.callTool({ name: 'task', arguments: { url: outside.url } }, undefined, {
      onprogress: ({ progress }) => steps.push(progress),
    });
    expect(steps).toEqual([1, 2, 3]);
    for (const name of ['ask-direct', 'ask-task'])
      expect((await client.callTool({ name })).content).toEqual([{ type: 'text', text: 'Ada' }]);
    await own.tenant.deploy(SERVER);
    await changed;
    await client.close();
  });

  test("takes POSTs only from the stream's own caller, and none once it has closed", async () => {
    const events = rawEventsOf(await server.fetch('GET', undefined));
    const { event, data } = (await events.next()).value;
    expect(event).toBe('endpoint');
    const post = async (method: string, token = server.token) =>
      (
        await request('POST', new URL(data, server.url).href, token, {
          jsonrpc: '2.0',
          id: 1,
          method,
          params: { protocolVersion: '2024-11-05' },
        })
      ).status;
    expect(await post('initialize', (await tenant.newToken(['mcp'])).token)).toBe(404);
    expect(await post('initialize')).toBe(202);
    expect(JSON.parse((await events.next()).value.data).result.protocolVersion).toBe('2024-11-05');
    await events.return(undefined);
    await eventually(async () => expect(await post('ping')).toBe(404));
  });
});

import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { LINK_PATH } from '@berth/contracts';
import { eventually } from '@berth/db/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { CLIENTS } from '../support/clients.ts';
import { at, useCluster } from '../support/cluster.ts';
import { type Endpoint, Session, textOf } from '../support/endpoint.ts';
import { deployFunction, handler, HELLO, setSecret, type TestFunction } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { eventsOf, read, request } from '../support/http.ts';
import { OAuthClient } from '../support/oauth.ts';
import { newMember } from '../support/people.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';
import { WITHDRAWALS } from '../support/withdrawals.ts';
import {
  answering,
  CAN_ANSWER,
  idOfEventWith,
  outcomeOf,
  progressOf,
  TOOLS,
  WITH_PROGRESS,
} from './support/tools.ts';
import { ask, bank, decide, savePolicy, waitFor } from '../support/policies.ts';

const cluster = useCluster();
const onOne = (server: Endpoint) => at(cluster.gateways[0], server);
const onTwo = (server: Endpoint) => at(cluster.gateways[1], server);
const deployTools = async (settings?: object) => (await newTenant(cluster)).deploy(TOOLS, settings);

test('a session that one gateway opened is served, and ended, by the other', async () => {
  const server = await (await newTenant(cluster)).deploy(ECHO);
  const session = await onOne(server).initialize();
  const moved = new Session(onTwo(server), session.id);
  expect(textOf(await moved.send('tools/call', { name: 'echo', arguments: { text: 'hi' } }))).toBe('hi');
  await moved.fetch('DELETE');
  await eventually(async () => expect((await session.send('ping')).status).toBe(404));
});

test.each(WITHDRAWALS)('%s at one gateway closes a stream at the other', async (_name, arrange) => {
  const tenant = await newTenant(cluster.gateways[0]);
  const deployed = await tenant.deploy(ECHO);
  const { token, withdraw } = await arrange(tenant);
  const server = onTwo(deployed.as(token));
  const stream = await (await server.initialize()).fetch('GET');
  await withdraw();
  expect((await read(stream)).status).toBe(200);
  expect([401, 403]).toContain((await server.call('echo')).status);
});

test('an OAuth flow may change gateways at every step, and a grant that one revokes ends at the other', async () => {
  const tenant = await newTenant(cluster);
  const [server, person] = [await tenant.deploy(ECHO), await newMember(tenant, 'user')];
  const client = await OAuthClient.register(cluster);
  const { refresh_token } = await client.connect(person, server);
  const raced = await Promise.all(
    cluster.gateways.map((node) => new OAuthClient(node, client.id).refresh(refresh_token)),
  );
  expect(raced.map(({ status }) => status)).toEqual([200, 200]);

  const there = onTwo(server.as(raced[0]!.body.access_token));
  const stream = await (await there.initialize()).fetch('GET');
  expect(stream.status).toBe(200);
  const [grant] = (await person.api('GET', '/v1/me/grants')).body.data;
  await person.api('DELETE', `${cluster.gateways[0].url}/v1/me/grants/${grant.id}`);
  await stream.text();
  expect((await there.call('echo')).status).toBe(401);
});

test('a deploy on one gateway goes live on the other, whose clients are told', async () => {
  const tenant = await newTenant(cluster.gateways[0]);
  const server = onTwo(await tenant.deploy(ECHO));
  const events = eventsOf(await (await server.initialize()).fetch('GET'));
  await tenant.deploy(serverWith({ other: `return text('second');` }));
  expect((await events.next()).value.method).toBe('notifications/tools/list_changed');
  await events.return(undefined);
  expect(await server.text('other')).toBe('second');
});

test('a rate limit counts the requests to both gateways', async () => {
  const server = await (await newTenant(cluster)).deploy(ECHO, { rate_limit: { per_caller_per_minute: 3 } });
  const statuses = [];
  // A new minute may begin once among these, and that allows three more.
  for (let round = 0; round < 4; round++)
    for (const node of [onOne(server), onTwo(server)]) statuses.push((await node.call('echo')).status);
  expect(statuses.slice(0, 3)).toEqual([200, 200, 200]);
  expect(statuses).toContain(429);
});

test.each(CLIENTS)('%s works through a round-robin balancer', async (_name, connect) => {
  await using client = await connect(await deployTools());
  await using outside = await gate();
  for (const tool of ['held', 'held_task']) {
    const onprogress = () => outside.open();
    expect((await client.call(tool, { url: outside.url }, { onprogress })).content[0].text).toBe('done');
  }
});

test('an HTTP+SSE client gets its answers, whichever gateway it posts to', async () => {
  const { url, token } = await deployTools({ state: 'shared' });
  const client = new Client({ name: 'e2e', version: '1.0.0' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new SSEClientTransport(new URL(url), { requestInit }));
  const counts = [];
  for (const name of ['count', 'count', 'count_task', 'count_task'])
    counts.push(outcomeOf({ body: { result: await client.callTool({ name }) } }).split(' ')[1]);
  await client.close();
  expect(counts).toEqual(['1', '2', '3', '4']);
});

test("a direct call's stream is resumed at the other gateway", async () => {
  const server = await deployTools();
  await using outside = await gate();
  const session = await onOne(server).initialize();
  const stream = await session.open(
    'tools/call',
    { name: 'held', arguments: { url: outside.url } },
    WITH_PROGRESS,
  );
  const headers = { 'last-event-id': await idOfEventWith(stream, '"progress":1') };
  await stream.body!.cancel();
  const resumed = await new Session(onTwo(server), session.id).fetch('GET', undefined, { headers });
  outside.open();
  const answer = await read(resumed);
  expect([progressOf(answer), outcomeOf(answer)]).toEqual([[2], 'done']);
});

describe.each(['', '_task'])('a call%s', (kind) => {
  test('is cancelled through the other gateway, down to its signal and its finally', async () => {
    const server = await deployTools();
    await using started = await gate();
    await using ended = await gate();
    started.open();
    ended.open();
    const session = await onOne(server).initialize();
    const params = { name: `cancellable${kind}`, arguments: { started: started.url, ended: ended.url } };
    const call = session.send('tools/call', params, { id: 7 });
    await started.reached();
    await new Session(onTwo(server), session.id).notify('notifications/cancelled', { requestId: 7 });
    await ended.reached();
    expect(outcomeOf({ body: (await call).body ?? {} })).not.toBe('aborted');
  });

  test('takes the answer of a 2026-07-28 client at the other gateway', async () => {
    const server = await deployTools();
    const asked = await onOne(server).call(`ask${kind}`, {}, CAN_ANSWER);
    expect(
      outcomeOf(await onTwo(server).send('tools/call', answering(`ask${kind}`, asked), CAN_ANSWER)),
    ).toBe('Ada1');
  });

  test('takes the answer of a 2025 client at the other gateway', async () => {
    const server = await deployTools({ state: 'shared' });
    const session = await onOne(server).initialize(undefined, { elicitation: {} });
    const events = eventsOf(await session.open('tools/call', { name: `ask${kind}` }));
    const { id } = (await events.next()).value;
    const result = { action: 'accept', content: { name: 'Ada' } };
    await new Session(onTwo(server), session.id).fetch('POST', { jsonrpc: '2.0', id, result });
    expect(outcomeOf({ body: (await events.next()).value })).toBe('Ada1');
  });
});

test.each(['shared', 'per_caller'])(
  'state: %s is one process for every gateway and every task',
  async (state) => {
    const server = await deployTools({ state });
    const calls = Array.from({ length: 24 }, (_, index) => server.text(index % 3 ? 'count_task' : 'count'));
    const replies = (await Promise.all(calls)).map((text) => text.split(' '));
    expect(new Set(replies.map(([process]) => process)).size).toBe(1);
    expect(new Set(replies.map(([, count]) => count)).size).toBe(24);
  },
);

test('many calls at once, and large ones, each get their own reply', async () => {
  const server = await (await newTenant(cluster)).deploy(ECHO);
  const texts = Array.from({ length: 100 }, (_, index) => `${index}é`.repeat(index % 25 ? 1 : 700_000));
  const replies = await Promise.all(texts.map((text) => server.text('echo', { text })));
  expect(replies.map((reply, index) => reply === texts[index])).not.toContain(false);
});

test("a worker's refusal reaches the client with its details", async () => {
  const { status, body } = await (await newTenant(cluster)).tryDeploy({ 'server.ts': 'const = 1;' });
  expect([status, body.code, body.errors[0].file]).toEqual([400, 'build_failed', 'server.ts']);
});

test('a worker answers probes, and nothing else', async () => {
  const statusOf = async (path: string) => (await request('GET', cluster.workers[0].url + path)).status;
  const paths = ['/healthz', '/readyz', '/metrics', '/v1/tenants'];
  expect(await Promise.all(paths.map(statusOf))).toEqual([200, 200, 200, 404]);
});

test.each([
  ['no credential', () => ''],
  ["the operator's token", () => `Bearer ${cluster.adminToken}`],
])('a link with %s is refused', async (_name, authorization) => {
  const headers = { connection: 'upgrade', upgrade: 'websocket', authorization: authorization() };
  const asked = get(cluster.workers[0].url + LINK_PATH, { headers });
  const [response] = (await once(asked, 'response')) as [IncomingMessage];
  expect(response.resume().statusCode).toBe(401);
});

describe('a function', () => {
  const on = (index: 0 | 1, { path_url }: TestFunction) =>
    cluster.gateways[index].url + new URL(path_url).pathname;

  test('streams both ways through the link, and reaches its secrets and tables from a worker alone', async () => {
    const tenant = await newTenant(cluster);
    const code = handler(`const { rows } = await ctx.sql('SELECT 1 AS one');
      return new Response(request.body, { headers: { 'x-seen': rows[0].one + ' ' + env.KEY } });`);
    const fn = await deployFunction(tenant, code);
    const body = 'é'.repeat(1_500_000);
    const seen = [];
    for (const value of ['first', 'second']) {
      await setSecret(tenant, 'KEY', { value });
      const answer = await fn.call('', { method: 'POST', body });
      seen.push(answer.body === body && answer.headers.get('x-seen'));
    }
    expect(seen).toEqual(['1 first', '1 second']);
    expect((await tenant.api('GET', '/functions/fn/secrets')).body.data).toMatchObject([{ name: 'KEY' }]);
  });

  test('is counted exactly by both gateways, and is gone at both when its deletion is answered', async () => {
    const tenant = await newTenant(cluster);
    const fn = await deployFunction(tenant, HELLO, { rate_limit: { per_function_per_day: 11 } });
    const statuses = async (length: number) =>
      Promise.all(
        Array.from({ length }, async (_, index) => (await request('GET', on(index % 2 ? 1 : 0, fn))).status),
      );
    expect((await statuses(40)).filter((status) => status === 200)).toHaveLength(11);
    await tenant.api('DELETE', '/functions/fn');
    expect(await statuses(2)).toEqual([404, 404]);
  });
});

test('what a caller has seen at one gateway counts at the other, and either serves its approval', async () => {
  const tenant = await newTenant(cluster);
  const app = await tenant.deploy(bank());
  await deployFunction(
    tenant,
    handler(`return Response.json({ result: { content: [{ type: 'text', text: 'filtered' }] } });`),
  );
  await savePolicy(tenant, {
    tools: { browse: { labels: ['untrusted'] } },
    rules: [{ tools: ['mail'], when: `'untrusted' in seen`, then: 'approve' }],
    filters: [{ function: 'fn', on: ['result'] }],
  });
  await eventually(async () => expect(await onTwo(app).text('mail')).toBe('filtered'));
  await onOne(app).call('browse');
  const id = await ask(onTwo(app), 'mail');
  const held = waitFor(onOne(app), id);
  await decide(tenant, id, 'approve');
  expect(textOf(await held)).toBe('filtered');
});

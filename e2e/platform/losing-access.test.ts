/** A call that is under way when its caller loses access, or its session ends. */
import { eventually } from '@berth/db/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import type { Endpoint } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

/** Each reports to `url` when it begins, and again when it is stopped. */
const WAITING = serverWith({
  wait: `await fetch(input.url); await new Promise((done) => ctx.signal.addEventListener('abort', done)); await fetch(input.url);`,
  ask: `await fetch(input.url); try { await ctx.elicit('Who?', z.object({ name: z.string() })); } finally { await fetch(input.url); }`,
  'job @LongRunning()': `await fetch(input.url); return text('done');`,
});

interface Scene {
  tenant: Tenant;
  server: Endpoint;
  url: string;
  cleanup: AsyncDisposableStack;
}

const inSession = async (server: Endpoint, name: string, url: string) =>
  (await server.initialize(undefined, { elicitation: {} })).send('tools/call', { name, arguments: { url } });

async function connectBySse({ server, cleanup }: Scene): Promise<Client> {
  const client = new Client({ name: 'e2e', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${server.token}` } };
  cleanup.defer(() => client.close());
  // oxlint-disable-next-line typescript/no-deprecated
  await client.connect(new SSEClientTransport(new URL(server.url), { requestInit }));
  return client;
}

const CALLS: Record<string, (scene: Scene) => Promise<unknown>> = {
  'a call': ({ server, url }) => server.call('wait', { url }),
  'a keyed call': ({ server, url }) =>
    server.call('wait', { url }, { headers: { 'idempotency-key': 'one' } }),
  'a call in a session': ({ server, url }) => inSession(server, 'wait', url),
  'a question in a session': ({ server, url }) => inSession(server, 'ask', url),
  'a call over HTTP+SSE': async (scene) =>
    (await connectBySse(scene)).callTool({ name: 'wait', arguments: { url: scene.url } }),
  'a call of the inspector': ({ tenant, server, url }) =>
    tenant.api(
      'POST',
      '/servers/app/calls',
      { method: 'tools/call', params: { name: 'wait', arguments: { url } } },
      server.token,
    ),
};

const LOSSES: Record<string, (tenant: Tenant, tokenId: string) => Promise<unknown>> = {
  'its token is revoked': (tenant, id) => tenant.api('DELETE', `/tokens/${id}`),
  'the policy shuts its caller out': (tenant) => tenant.api('PUT', '/servers/app/policy', { allow: {} }),
  'the tenant is suspended': (tenant) =>
    tenant.api('POST', `/v1/tenants/${tenant.id}/suspend`, undefined, tenant.site.adminToken),
};

const statusesOfCalls = async (tenant: Tenant) =>
  (await tenant.api('GET', '/traces', undefined, tenant.site.adminToken)).body.data
    .filter(({ method }: { method: string }) => method === 'tools/call')
    .map(({ status }: { status: string }) => status);

test.each(Object.entries(LOSSES))('every direct call is cancelled when %s', async (_loss, lose) => {
  await using outside = await gate();
  await using cleanup = new AsyncDisposableStack();
  outside.open();
  const { tenant, server } = await deployed(WAITING);
  const { id, token } = await tenant.newToken(['manage']);
  const names = Object.keys(CALLS);
  for (const [index, begin] of Object.values(CALLS).entries())
    begin({ tenant, server: server.as(token), url: `${outside.url}/${index}`, cleanup }).catch(() => {});
  await outside.reached(names.length);
  await lose(tenant, id);
  const stopped = () =>
    names.filter((_name, index) => outside.requests.filter(({ url }) => url === `/${index}`).length > 1);
  await eventually(() => expect(stopped()).toEqual(names));
  await eventually(async () => expect(await statusesOfCalls(tenant)).toEqual(names.map(() => 'cancelled')));
});

test('a task that its client could resume goes on after the stream is cut', async () => {
  await using outside = await gate();
  const { tenant, server } = await deployed(WAITING);
  const { id, token } = await tenant.newToken(['mcp']);
  const cut = inSession(server.as(token), 'job', outside.url);
  await outside.reached();
  await tenant.api('DELETE', `/tokens/${id}`);
  await cut;
  outside.open();
  await eventually(async () =>
    expect((await tenant.api('GET', '/tasks')).body.data).toMatchObject([{ status: 'completed' }]),
  );
});

test('a question is given up when its session ends', async () => {
  await using outside = await gate();
  outside.open();
  const { server } = await deployed(WAITING);
  const session = await server.initialize(undefined, { elicitation: {} });
  const response = await session.open('tools/call', { name: 'ask', arguments: { url: outside.url } });
  await session.fetch('DELETE');
  expect(await response.text()).toContain('its session ended');
  await outside.reached(2);
});

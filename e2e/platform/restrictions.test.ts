import { Endpoint } from '../support/endpoint.ts';
import { deployFunction, handler } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const FETCHING = serverWith({
  get: 'return text(await fetch(input.url).then(({ status }) => status, () => "refused"));',
});
const RESTRICTED = {
  outbound_hosts: ['api.example.com'],
  rate_limit: { per_caller_per_minute: 100 },
  state: 'per_caller',
};
const settingsOf = async (tenant: Tenant) => (await tenant.api('GET', '/servers/app')).body.settings;
const rollBack = (tenant: Tenant, body = {}) => tenant.api('POST', '/servers/app/rollback', body);

test('a redeploy keeps the restrictions that it leaves out, by the API or by an agent, until null lifts them', async () => {
  await using outside = await mockServer();
  const { tenant, server } = await deployed(FETCHING, RESTRICTED);
  await tenant.deploy(FETCHING, { rate_limit: {} });
  const agent = new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token);
  expect(await agent.text('deploy_server', { slug: 'app', files: FETCHING })).toContain('"version":3');
  expect(await settingsOf(tenant)).toMatchObject(RESTRICTED);
  await server.call('get', { url: outside.url });
  expect(outside.requests).toEqual([]);

  await tenant.deploy(FETCHING, { outbound_hosts: null, rate_limit: null, state: null });
  const { outbound_hosts, rate_limit, state } = await settingsOf(tenant);
  expect({ outbound_hosts, rate_limit, state }).toEqual({ rate_limit: {} });
  expect(await server.text('get', { url: outside.url })).toBe('200');
});

test("a function's redeploy keeps its hosts, and each of its limits by itself", async () => {
  await using outside = await mockServer();
  const tenant = await newTenant();
  const code = handler(`await fetch('${outside.url}').catch(() => {}); return new Response('');`);
  await deployFunction(tenant, code, {
    outbound_hosts: [],
    rate_limit: { per_ip_per_day: 7, per_function_per_day: 9 },
  });
  const again = await deployFunction(tenant, code, {
    rate_limit: { per_ip_per_minute: 5, per_ip_per_day: null },
  });
  expect(again.rate_limit).toEqual({ per_ip_per_minute: 5, per_ip_per_day: 300, per_function_per_day: 9 });
  await again.call();
  expect(outside.requests).toEqual([]);
});

test.each([
  [{ auth: 'none' }, {}, 'make the server public'],
  [{}, { outbound_hosts: ['a.example.com'] }, 'reach any public host'],
  [{ outbound_hosts: ['*.example.com'] }, { outbound_hosts: ['a.example.com'] }, 'reach *.example.com'],
  [{ outbound_hosts: ['a.example.com'] }, { outbound_hosts: ['a.example.com:443'] }, 'reach a.example.com'],
  [
    { identity_provider: { issuer: 'https://old.example.com' } },
    {},
    'accept the tokens of https://old.example.com',
  ],
  [{}, { rate_limit: { per_caller_per_minute: 2 } }, 'lift the limit of 2'],
  [{ state: 'shared' }, { state: 'per_caller' }, 'share a process'],
])('a rollback to %j from %j has to be asked for by name', async (first, second, cause) => {
  const { tenant } = await deployed(ECHO, first);
  await tenant.deploy(ECHO, second);
  expect((await rollBack(tenant)).body).toMatchObject({
    code: 'wider_access',
    detail: expect.stringContaining(cause),
  });
  expect((await tenant.api('GET', '/servers/app')).body.version).toBe(2);
  expect((await rollBack(tenant, { allow_wider_access: true })).body.version).toBe(1);
});

test('a rollback to narrower hosts needs no asking', async () => {
  const { tenant } = await deployed(ECHO, { outbound_hosts: ['a.example.com:443', '*.b.example.com'] });
  await tenant.deploy(ECHO, { outbound_hosts: ['*.example.com'], auth: 'none' });
  expect((await rollBack(tenant)).body.version).toBe(1);
});

test('a version can be deleted unless it is live or has an unfinished task, and a rollback skips it', async () => {
  await using outside = await gate();
  const files = serverWith({ 'hold @LongRunning()': `await fetch(input.url); return text('done');` });
  const { tenant } = await deployed(files);
  const task = await ExtensionTask.start(await tenant.deploy(files), 'hold', { url: outside.url });
  await tenant.deploy(files);
  const remove = (version: number) => tenant.api('DELETE', `/servers/app/versions/${version}`);
  expect((await remove(3)).body.detail).toContain('is live');
  expect((await remove(2)).body.detail).toContain('unfinished tasks');
  outside.open();
  await task.text();
  expect((await remove(2)).status).toBe(204);
  expect((await remove(2)).status).toBe(404);
  expect((await rollBack(tenant)).body.version).toBe(1);
});

test("a secret's new value keeps its sealing and its projects, until null lifts them", async () => {
  const tenant = await newTenant();
  const set = async (secret: object) =>
    (
      await tenant.api(
        'PUT',
        `/v1/tenants/${tenant.id}/secrets/KEY`,
        { value: 'a value', ...secret },
        tenant.site.adminToken,
      )
    ).body;
  const sealed = {
    hosts: ['api.example.com'],
    parameter: 'key',
    note: 'For the API',
    projects: [tenant.projectId],
  };
  await set(sealed);
  expect(await set({})).toMatchObject(sealed);
  const lifted = await set({ hosts: null, projects: null });
  expect(lifted.hosts).toBeUndefined();
  expect(lifted.projects).toBeNull();
});

test("changing one of a project's recording settings keeps the others", async () => {
  const tenant = await newTenant();
  const privacy = { capture_payloads: false, redact_keys: ['card_number'] };
  await tenant.api('PUT', '/recording', privacy);
  expect((await tenant.api('PUT', '/recording', { sample_rate: 0.5 })).body).toMatchObject(privacy);
});

test('a composed version in between lifts nothing', async () => {
  const { tenant } = await deployed(ECHO);
  await tenant.deploy(ECHO, { outbound_hosts: RESTRICTED.outbound_hosts, state: 'per_caller' });
  await tenant.deploy(ECHO, { slug: 'member' });
  await tenant.deploy(undefined as never, { compose: { servers: ['member'] } });
  expect((await rollBack(tenant, { version: 1 })).body.detail).toContain('reach any public host');
  await tenant.deploy(ECHO);
  expect(await settingsOf(tenant)).toMatchObject({ ...RESTRICTED, rate_limit: {} });
});

test("calls that the tenant's quota refuses use up none of a function's own", async () => {
  const tenant = await newTenant();
  const limited = await deployFunction(tenant, handler(`return new Response('');`), {
    rate_limit: { per_function_per_day: 2 },
  });
  const setQuotas = (quotas: object) =>
    tenant.api('PUT', `/v1/tenants/${tenant.id}/quotas`, quotas, tenant.site.adminToken);
  await setQuotas({ calls_per_minute: 1 });
  const statuses = [];
  for (let call = 0; call < 3; call++) statuses.push((await limited.call()).status);
  await setQuotas({});
  statuses.push((await limited.call()).status, (await limited.call()).status);
  expect(statuses).toEqual([200, 429, 429, 200, 429]);
});

import { gate } from '../support/gate.ts';
import { read } from '../support/http.ts';
import { invitationTo, newMember, secretOf } from '../support/people.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { ExtensionTask, newestTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';
import { WITHDRAWALS } from '../support/withdrawals.ts';

const HELD = serverWith({
  held: `await fetch(input.url); return text('done');`,
  long: `yield { progress: 1 }; await fetch(input.url); return text('done');`,
  quick: `return text('done');`,
});

const operate = (tenant: Tenant, method: string, path: string, body?: object) =>
  tenant.api(method, `/v1/tenants/${tenant.id}${path}`, body, tenant.site.adminToken);

test.each(WITHDRAWALS)('%s closes open streams and ends calls in flight', async (_name, arrange) => {
  const { tenant, server: anyone } = await deployed(HELD);
  const { token, withdraw } = await arrange(tenant);
  const server = anyone.as(token);
  await using outside = await gate();
  const streams = [
    await (await server.initialize()).fetch('GET'),
    await server.open('subscriptions/listen', { notifications: { toolsListChanged: true } }),
  ];
  const call = server.call('held', { url: outside.url });
  await outside.reached();
  await withdraw();
  expect((await Promise.all(streams.map(read))).map(({ status }) => status)).toEqual([200, 200]);
  expect([401, 403]).toContain((await call).body.error.code);
});

test("revoking one token leaves another's call running", async () => {
  const { tenant, server } = await deployed(HELD);
  const { id } = await tenant.newToken(['mcp']);
  await using outside = await gate();
  const call = server.text('held', { url: outside.url });
  await outside.reached();
  await tenant.api('DELETE', `/tokens/${id}`);
  outside.open();
  expect(await call).toBe('done');
});

test('a suspension stops public servers, the API and tasks, until it is lifted', async () => {
  const { tenant, server } = await deployed(HELD, { auth: 'none' });
  await using outside = await gate();
  await ExtensionTask.start(server, 'long', { url: outside.url });
  await outside.reached();
  await operate(tenant, 'POST', '/suspend');
  expect((await server.as(undefined).call('quick')).body.error.data.code).toBe('tenant_suspended');
  expect((await tenant.api('GET', '/servers')).body.code).toBe('tenant_suspended');
  await operate(tenant, 'POST', '/resume');
  expect(await server.as(undefined).text('quick')).toBe('done');
  await newestTask(tenant, 'cancelled');
});

test("deleting a tenant frees its slug, and keeps only accounts that are also another's", async () => {
  const [{ tenant, server }, other] = await Promise.all([deployed(ECHO), newTenant()]);
  const [only, both] = [await newMember(tenant, 'owner'), await newMember(tenant, 'user')];
  await both.api('POST', '/v1/invitations/accept', { secret: secretOf(await invitationTo(other, 'user')) });
  await server.call('echo');
  expect((await operate(tenant, 'DELETE', '')).status).toBe(204);
  expect((await only.api('GET', '/v1/me')).status).toBe(401);
  expect((await both.load()).me.memberships).toMatchObject([{ tenant: { id: other.id } }]);
  const { token } = (await tenant.api('POST', '/v1/tenants', { slug: tenant.slug }, tenant.site.adminToken))
    .body;
  expect((await server.as(token).call('echo')).status).toBe(404);
});

test("a tenant's projects come and go with their servers, and the last one stays", async () => {
  const { tenant, server } = await deployed(ECHO);
  const create = (token?: string) =>
    tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'second' }, token);
  expect((await create((await tenant.newToken(['manage'])).token)).status).toBe(403);
  const { id } = (await create()).body;
  expect((await create()).status).toBe(409);
  await server.call('echo');
  expect((await tenant.api('DELETE', '')).status).toBe(204);
  expect((await server.call('echo')).status).toBe(401);
  expect((await tenant.api('DELETE', `/v1/projects/${id}`)).status).toBe(409);
});

describe('a quota', () => {
  test('of servers holds when deploys race, and lets a server be deployed again', async () => {
    const tenant = await newTenant();
    await operate(tenant, 'PUT', '/quotas', { servers: 1 });
    const answers = await Promise.all(['a', 'b'].map((slug) => tenant.tryDeploy(ECHO, { slug })));
    const [made, refused] = answers.toSorted((a, b) => a.status - b.status);
    expect(refused!.body.detail).toContain('quota of 1 servers');
    expect((await tenant.tryDeploy(ECHO, { slug: made!.body.slug })).status).toBe(201);
  });

  test('of storage refuses the version that would pass it, and the live one stays', async () => {
    const { tenant, server } = await deployed(ECHO);
    const { usage } = (await operate(tenant, 'GET', '/quotas')).body;
    await operate(tenant, 'PUT', '/quotas', { storage_bytes: usage.storage_bytes + 100 });
    expect((await tenant.tryDeploy(HELD)).body.code).toBe('quota_exceeded');
    expect(await server.text('echo', { text: 'still' })).toBe('still');
  });

  test("of calls counts all callers' calls and no lists, and caps a server's own rate limit", async () => {
    const { tenant, server } = await deployed(ECHO);
    await operate(tenant, 'PUT', '/quotas', { calls_per_minute: 2 });
    const other = server.as((await tenant.newToken(['mcp'])).token);
    const answers = [
      await server.call('echo'),
      await other.call('echo'),
      await other.call('echo'),
      await other.send('tools/list'),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 429, 200]);
    const greedy = await tenant.tryDeploy(ECHO, { rate_limit: { per_caller_per_minute: 3 } });
    expect(greedy.body.detail).toContain('calls_per_minute');
  });

  test('of sandboxes ends an idle one to make room, and refuses while all are busy', async () => {
    const { tenant, server } = await deployed(HELD);
    const other = await tenant.deploy(HELD, { slug: 'other' });
    await operate(tenant, 'PUT', '/quotas', { sandboxes: 1 });
    await using outside = await gate();
    const call = server.text('held', { url: outside.url });
    await outside.reached();
    expect((await other.call('quick')).body.error.message).toContain('quota of 1 sandboxes');
    outside.open();
    expect([await call, await other.text('quick')]).toEqual(['done', 'done']);
  });
});

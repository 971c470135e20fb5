import { text } from 'node:stream/consumers';
import { eventually } from '@berth/db/testing';
import { Webhook } from 'standardwebhooks';
import { asOperator, newGroup } from '../support/groups.ts';
import { ALLOWED, FORBIDDEN, mockServer } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { ask, savePolicy } from '../support/policies.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const FLAKY = serverWith({
  work: `if (input.card) throw new Error('Bad card ' + input.card); return text('ok');`,
  job: `yield { progress: 1 }; return McpResponse.error('Bad card ' + input.card);`,
});

let platform: TestPlatform;
beforeAll(
  async () => (platform = await (await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED })).start()),
);
afterAll(() => platform.remove());

/** A receiver, and its webhook. `bodies` has those whose signatures it has verified, once for each id. */
async function subscribe(tenant: Tenant, events: string[], { path = '/webhooks', format = 'json' } = {}) {
  const state = { status: 204, secret: '', received: new Map<unknown, any>() };
  const server = await mockServer((request, response) => {
    void text(request).then((body) => {
      const verified = new Webhook(state.secret).verify(body, request.headers as Record<string, string>);
      if (state.status < 300) state.received.set(request.headers['webhook-id'], verified);
      response.writeHead(state.status).end();
    });
  });
  const { body } = await tenant.api(
    'POST',
    path,
    { url: `${server.url}/T0KEN`, events, format },
    platform.adminToken,
  );
  state.secret = body.secret;
  const bodies = () => [...state.received.values()];
  const hears = (types: string[]) =>
    eventually(() => expect(bodies().map(({ type }) => type)).toEqual(types));
  return { ...server, state, id: body.id, bodies, hears };
}

test('a server fails once and recovers once, also across a restart, and no body holds a payload', async () => {
  const [tenant, other] = [await newTenant(platform), await newTenant(platform)];
  const app = await tenant.deploy(FLAKY);
  await using hook = await subscribe(tenant, ['server.failing', 'server.recovered']);
  await using rest = await subscribe(tenant, ['exception.new', 'task.failed']);
  await using stranger = await subscribe(other, ['server.failing', 'exception.new']);
  for (let call = 0; call < 12; call++) await app.call('work', { card: '4111' });
  await hook.hears(['server.failing']);
  await rest.hears(['exception.new']);
  await platform.stop();
  await platform.start();
  await app.call('job', { card: '4111' });
  await rest.hears(['exception.new', 'task.failed']);
  for (let call = 0; call < 12; call++) await app.call('work');
  await hook.hears(['server.failing', 'server.recovered']);
  expect(hook.bodies()[0].data).toMatchObject({ server: 'app', project: 'main', failed: 5, of: 5 });
  expect(JSON.stringify([hook.bodies(), rest.bodies()])).not.toContain('Bad card');
  expect(stranger.requests).toEqual([]);
});

test("Slack gets a caller's name as text, and a quota's warning comes once", async () => {
  const tenant = await newTenant(platform);
  const app = await tenant.deploy(FLAKY);
  await using slack = await subscribe(tenant, ['approval.requested'], { format: 'slack' });
  await using quota = await subscribe(tenant, ['quota.near', 'approval.requested']);
  await asOperator(tenant, 'PUT', '/quotas', { calls_per_day: 10 });
  for (let call = 0; call < 9; call++) await app.call('work');
  await quota.hears(['quota.near']);
  await savePolicy(tenant, { rules: [{ then: 'approve' }] });
  const id = await ask(app.as((await tenant.newToken(['mcp'], { name: '<!channel> & co' })).token), 'work');
  await quota.hears(['quota.near', 'approval.requested']);
  await eventually(() =>
    expect(slack.bodies()[0].text).toContain('&lt;!channel&gt; &amp; co wants to call work'),
  );
  expect(slack.bodies()[0].blocks[1].elements[0].text).toContain(
    `/console/approvals/${tenant.projectId}/${id}|`,
  );
});

test('the audit log arrives whole and in order, through a failing receiver and a killed node', async () => {
  const tenant = await newTenant(platform);
  const path = `/v1/tenants/${tenant.id}/webhooks`;
  await using hook = await subscribe(tenant, ['audit.entry'], { path });
  hook.state.status = 503;
  for (const name of ['a', 'b', 'c']) await newGroup(tenant, name);
  await eventually(async () =>
    expect((await asOperator(tenant, 'GET', path)).body.data[0].last).toMatchObject({ answer: 503 }),
  );
  await platform.stop('SIGKILL');
  await platform.start();
  await newGroup(tenant, 'd');
  hook.state.status = 200;
  expect((await asOperator(tenant, 'POST', `${path}/${hook.id}/test`)).body.status).toBe('delivered');
  const log = (await asOperator(tenant, 'GET', '/audit?limit=5')).body.data.toReversed();
  await eventually(() =>
    expect(hook.bodies().flatMap(({ type, data }) => (type === 'audit.entry' ? data : []))).toMatchObject(
      log,
    ),
  );
  const shown = [
    await asOperator(tenant, 'GET', path),
    await asOperator(tenant, 'GET', `${path}/${hook.id}/deliveries`),
    log,
  ];
  expect(JSON.stringify(shown)).not.toMatch(/T0KEN|whsec_/);
});

test('a webhook reaches only what its project may', async () => {
  const tenant = await newTenant(platform);
  await using inside = await mockServer(undefined, FORBIDDEN);
  const { id } = (await tenant.api('POST', '/webhooks', { url: inside.url, events: ['task.failed'] })).body;
  expect((await tenant.api('POST', `/webhooks/${id}/test`)).body).toMatchObject({
    status: 'failed',
    answer: null,
  });
  expect(inside.requests).toEqual([]);
  expect((await tenant.api('POST', '/webhooks', { url: inside.url, events: ['audit.entry'] })).status).toBe(
    400,
  );
});

test('a 2xx counts whatever its body does, and a failure is explained in plain words', async () => {
  const tenant = await newTenant(platform);
  await using hook = await mockServer(({ url, socket }, response) => {
    if (url === '/endless') response.write(Buffer.alloc(2 ** 21));
    else socket.end();
  });
  const errorAt = async (url: string) => {
    const { id } = (await tenant.api('POST', '/webhooks', { url, events: ['task.failed'] })).body;
    return (await tenant.api('POST', `/webhooks/${id}/test`)).body.error;
  };
  expect(await errorAt(`${hook.url}/endless`)).toBeNull();
  expect(await errorAt(hook.url)).toBe('It was not delivered: it closed the connection.');
  expect(await errorAt(hook.url.replace('http', 'https'))).toContain('does not speak https');
});

test("Slack's own URL gets Slack's format", async () => {
  const tenant = await newTenant(platform);
  // The tenant has no remote server, so nothing is sent.
  const asked = { url: 'https://hooks.slack.com/services/a', events: ['remote.changed'] };
  expect((await tenant.api('POST', '/webhooks', asked)).body.format).toBe('slack');
});

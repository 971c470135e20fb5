import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { eventually } from '@berth/db/testing';
import { Terminal, tenantTerminal } from '../cli/support/terminal.ts';
import { asOperator, newGroup } from '../support/groups.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

/** `heard` has the events that it has accepted. */
async function receiver() {
  const state = { status: 200, heard: [] as any[] };
  const server = await mockServer((request, response) => {
    void json(request).then((body) => {
      if (state.status === 200) state.heard.push(body);
      response.writeHead(state.status).end();
    });
  });
  return Object.assign(state, server);
}

test('a webhook is created, tested, listed and deleted, and hears of a remote change and of storage', async () => {
  await using terminal = await tenantTerminal();
  await using hook = await receiver();
  await using remote = await modernRemote();
  const { tenant } = terminal;
  const created = await terminal.berth('webhooks', 'create', hook.url);
  expect(created.stdout).toMatch(/^whsec_\S+\n$/);
  const [, id = ''] = /berth webhooks test (\S+)`/.exec(created.stderr)!;
  hook.status = 500;
  expect(await terminal.try('webhooks', 'test', id)).toMatchObject({
    code: 1,
    stdout: 'The test failed. It answered with status 500.\n',
  });
  hook.status = 200;
  await terminal.berth('webhooks', 'test', id);

  await tenant.api('POST', '/servers', { slug: 'app', remote: { url: remote.endpoint } });
  remote.change('Now it does something else.');
  for (let check = 0; check < 2; check++) await tenant.api('POST', '/servers/app/remote/check');
  const echo = await tenant.deploy(ECHO, { slug: 'echo' });
  const { storage_bytes: used } = (await asOperator(tenant, 'GET', '/quotas')).body.usage;
  await asOperator(tenant, 'PUT', '/quotas', { storage_bytes: used + 1 });
  await echo.call('echo', { text: 'hello' });
  await eventually(() =>
    expect(hook.heard).toMatchObject([
      { type: 'webhook.test', data: { tenant: tenant.slug, project: 'main' } },
      { type: 'remote.changed', data: { server: 'app' } },
      { type: 'quota.near', data: { quota: 'storage_bytes', limit: used + 1 } },
    ]),
  );
  expect((await terminal.berth('webhooks', 'deliveries', id)).stdout).toMatch(
    /remote\.changed +delivered[^]*webhook\.test +failed/,
  );
  expect((await terminal.berth('webhooks')).stdout).toContain(`${id}  ${hook.url}`);
  await terminal.berth('webhooks', 'delete', id);
  expect((await terminal.berth('webhooks', '--json')).json.data).toEqual([]);
  expect((await terminal.try('webhooks', 'create', hook.url, '--event', 'audit.entry')).stderr).toContain(
    'Add --whole-tenant',
  );
});

test('a webhook outlives a new master key and a restore, which sends no old event again', async () => {
  await using stack = new AsyncDisposableStack();
  const hook = stack.use(await receiver());
  const terminal = stack.use(new Terminal());
  const platform = stack.adopt(await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED }), (own) =>
    own.remove(),
  );
  const tenant = await newTenant(await platform.start());
  Object.assign(terminal.env, {
    BERTH_DATA_DIR: platform.storage.dataDir,
    BERTH_API_URL: platform.url,
    BERTH_TOKEN: platform.adminToken,
  });
  const flags = ['--tenant', tenant.slug, '--json'];
  const { id } = (await terminal.berth('webhooks', 'create', hook.url, '--event=audit.entry', ...flags)).json;
  const actions = () => hook.heard.map(({ data }) => data.action);
  await eventually(() => expect(actions()).toEqual(['webhook.create']));
  await platform.stop();
  await terminal.berth('rotate-key');
  hook.status = 503;
  await platform.start();
  await newGroup(tenant, 'before');
  await platform.stop();

  await terminal.berth('backup', 'saved');
  const restored = { BERTH_DATA_DIR: join(terminal.cwd, 'restored') };
  Object.assign(terminal.env, restored);
  await terminal.berth('restore', 'saved');
  hook.status = 200;
  await platform.start(restored);
  await newGroup(tenant, 'after');
  await eventually(() => expect(JSON.stringify(hook.heard)).toContain('after'));
  expect(JSON.stringify(hook.heard)).not.toContain('before');
  expect((await terminal.berth('webhooks', 'deliveries', id, ...flags)).json.data).toContainEqual(
    expect.objectContaining({ status: 'failed', error: expect.stringContaining('restored') }),
  );
});

import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { TestPlatform } from '../support/platform.ts';
import { ask, bank, codeOf, decide, newestPending, savePolicy, waitFor } from '../support/policies.ts';
import { newTenant } from '../support/tenant.ts';
import { withScripts } from '../support/scripts.ts';
import { ExtensionTask } from '../support/tasks.ts';

let platform: TestPlatform;
beforeAll(async () => (platform = await (await TestPlatform.create()).start()));
afterAll(() => platform.remove());

test('approvals and what a caller has seen outlast a restart, and an approval expires', async () => {
  const tenant = await newTenant(platform);
  const app = await tenant.deploy(bank());
  await savePolicy(tenant, {
    tools: { browse: { labels: ['untrusted'] } },
    rules: [{ tools: ['mail'], when: `'untrusted' in seen`, then: 'approve' }],
  });
  await app.call('browse');
  const id = await ask(app, 'mail');
  await platform.stop();
  await platform.start({ BERTH_LIMIT_APPROVAL_MS: '200' });
  await decide(tenant, id, 'approve');
  expect(textOf(await waitFor(app, id))).toContain('"ran":"mail"');

  const late = await ask(app, 'mail');
  expect(codeOf(await waitFor(app, late))).toBe('approval_expired');
  expect((await decide(tenant, late, 'approve')).status).toBe(409);
  await eventually(async () =>
    expect(
      (
        await tenant.api(
          'GET',
          `/v1/tenants/${tenant.id}/audit?action=approval.expire`,
          undefined,
          platform.adminToken,
        )
      ).body.data,
    ).toHaveLength(1),
  );
});

test('a script that waits for an approval goes on after a restart', async () => {
  await platform.stop();
  await platform.start();
  const tenant = await newTenant(platform);
  const server = await withScripts(tenant);
  await savePolicy(tenant, { rules: [{ tools: ['echo'], then: 'approve' }] });
  const task = await ExtensionTask.start(server, 'run_code', {
    code: 'return tools.app_echo({ n: Math.random() > -1 });',
  });
  const { id } = await newestPending(tenant);
  await platform.stop();
  await platform.start();
  await decide(tenant, id, 'approve');
  expect(await task.text()).toBe('{"n":true}');
});

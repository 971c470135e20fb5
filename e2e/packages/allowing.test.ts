import { eventually } from '@berth/db/testing';
import { tenantTerminal } from '../cli/support/terminal.ts';
import { deployProbe, PROBE } from '../support/process-servers.ts';

test("forbidding processes stops a tenant's running call, and allowing them brings its files back", async () => {
  await using terminal = await tenantTerminal();
  const { tenant } = terminal;
  const probe = await deployProbe(tenant);
  const running = probe.attempt(`fs.writeFileSync('began', ''); await sleep(50_000)`);
  await eventually(async () => expect(await probe.sh('ls')).toContain('began'));
  expect((await terminal.try('tenants', 'processes', tenant.slug, 'deny')).stderr).toContain(
    'needs an operator',
  );

  terminal.env.BERTH_TOKEN = tenant.site.adminToken;
  await terminal.berth('tenants', 'processes', tenant.slug, 'deny');
  expect((await running).body.result.isError).toBe(true);
  expect((await tenant.api('GET', '/v1/tenants')).body.data).toMatchObject([{ runs_processes: false }]);
  expect(JSON.stringify((await probe.attempt('return 1')).body)).toContain('berth tenants processes');
  expect((await tenant.tryDeploy({ 'server.js': PROBE }, { runtime: 'process' })).body.code).toBe(
    'runtime_unavailable',
  );

  await terminal.berth('tenants', 'processes', tenant.slug, 'allow');
  expect(await probe.sh('ls')).toContain('began');
  const audit = await tenant.api('GET', `/v1/tenants/${tenant.id}/audit?action=tenant&limit=2`);
  expect(audit.body.data).toMatchObject([
    { action: 'tenant.allow_processes' },
    { action: 'tenant.deny_processes' },
  ]);
});

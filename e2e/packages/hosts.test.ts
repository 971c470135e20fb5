import { eventually } from '@berth/db/testing';
import { tenantTerminal } from '../cli/support/terminal.ts';
import { setSecret } from '../support/functions.ts';
import { mockServer } from '../support/mock-server.ts';
import { deployedProbe, deployProbe, PROBE, type Probe } from '../support/process-servers.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const reach = (probe: Probe, url: string) =>
  probe.run(`return await fetch('${url}').then(({ status }) => status, () => 'refused')`);
const hostsOf = async (tenant: Tenant) => (await tenant.api('GET', '/servers/app/hosts')).body.data;

test('a server is limited to the hosts that it has reached, and keeps its vars and files', async () => {
  await using known = await mockServer();
  await using other = await mockServer();
  await using terminal = await tenantTerminal();
  const { tenant } = terminal;
  const { host } = new URL(known.url);
  const probe = await deployProbe(tenant, { vars: { MODE: 'kept' } });
  await probe.sh('echo kept > note');
  await reach(probe, known.url);
  await eventually(async () => expect(await hostsOf(tenant)).toMatchObject([{ host, allowed: true }]));
  expect((await terminal.berth('hosts', 'app')).stdout).toContain(host);

  expect((await terminal.berth('hosts', 'app', '--limit')).stdout).toBe(
    `Version 2 of app is live, and may reach only ${host}. To lift that, deploy with --any-host.\n`,
  );
  expect(await reach(probe, known.url)).toBe('200');
  await reach(probe, other.url);
  expect(other.requests).toEqual([]);
  expect(await probe.sh('echo $MODE $(cat note)')).toContain('kept kept');
  const audit = await tenant.api('GET', `/v1/tenants/${tenant.id}/audit?action=server.limit_hosts`);
  expect(audit.body.data).toMatchObject([{ details: { from: 1, version: 2, hosts: [host] } }]);

  await terminal.berth('hosts', 'app', '--limit', 'api.example.com');
  expect(await hostsOf(tenant)).toMatchObject([{ host, allowed: false }]);
  expect((await tenant.api('POST', '/servers/app/hosts/limit')).body.settings.outbound_hosts).toEqual([]);
});

test('an isolate is limited in the same way', async () => {
  await using known = await mockServer();
  await using other = await mockServer();
  const { tenant, server } = await deployed(
    serverWith({ get: 'return text((await fetch(input.url)).status);' }),
  );
  await server.call('get', { url: known.url });
  await eventually(async () => expect(await hostsOf(tenant)).toHaveLength(1));
  await tenant.api('POST', '/servers/app/hosts/limit');
  expect(await server.text('get', { url: known.url })).toBe('200');
  await server.call('get', { url: other.url });
  expect(other.requests).toEqual([]);
});

test("an agent's version gains no secrets when the operator limits it", async () => {
  const tenant = await newTenant();
  const { adminToken } = tenant.site;
  await setSecret(tenant, 'PLAIN_KEY', { value: 'an unsealed value' });
  await tenant.api('PATCH', '', { agents_sealed_only: true }, adminToken);
  const probe = await deployProbe(tenant);
  expect((await tenant.api('POST', '/servers/app/hosts/limit', {}, adminToken)).status).toBe(201);
  expect(await probe.run(`return 'PLAIN_KEY' in process.env`)).toBe('false');
});

test("an agent cannot add a host to a person's version", async () => {
  const tenant = await newTenant();
  const body = {
    slug: 'app',
    files: { 'server.js': PROBE },
    runtime: 'process',
    outbound_hosts: ['*.example.com'],
  };
  await tenant.api('POST', '/servers', body, tenant.site.adminToken);
  const limitTo = async (host: string) =>
    (await tenant.api('POST', '/servers/app/hosts/limit', { hosts: [host] })).status;
  expect(await limitTo('example.net')).toBe(403);
  expect(await limitTo('api.example.com')).toBe(201);
});

test('a composed server is not limited itself', async () => {
  const { tenant } = await deployedProbe();
  await tenant.api('POST', '/servers', { slug: 'all', compose: { servers: ['app'] } });
  expect((await tenant.api('POST', '/servers/all/hosts/limit')).body.detail).toContain('each of its members');
});

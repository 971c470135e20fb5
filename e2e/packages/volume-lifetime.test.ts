import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@berth/db/testing';
import { newMember } from '../support/people.ts';
import { TestPlatform } from '../support/platform.ts';
import { deployedProbe, deployProbe } from '../support/process-servers.ts';
import type { Tenant } from '../support/tenant.ts';
import { volumesOf } from '../support/volumes.ts';

const IDLE_MS = 4000;

// Its sessions idle out, and volumes expire, within seconds.
let platform: TestPlatform;
beforeAll(async () => {
  platform = await TestPlatform.create({ BERTH_LIMIT_SESSION_IDLE_MS: String(IDLE_MS) });
  await platform.start();
});
afterAll(() => platform?.remove());

const ownersIn = async (tenant: Tenant) => (await volumesOf(tenant)).map(({ owner }) => owner);
const asOperator = (tenant: Tenant, method: string, path: string) =>
  tenant.api(method, path, undefined, platform.adminToken);
const folderOf = (...path: string[]) => join(platform.storage.dataDir, 'files', ...path);
const serverIdOf = async (tenant: Tenant): Promise<string> =>
  (await tenant.api('GET', '/servers/app')).body.id;
const WRITE = { name: 'run', arguments: { code: `fs.writeFileSync('note', '')` } };

test.concurrent("a token's volume goes when it is revoked or expires, and nobody else's does", async () => {
  const { tenant, probe } = await deployedProbe({}, platform);
  const [kept, revoked] = [await tenant.newToken(['mcp']), await tenant.newToken(['mcp'])];
  for (const { token } of [kept, revoked]) await probe.as(token).sh('touch note');
  await tenant.api('DELETE', `/tokens/${revoked.id}`);
  expect(await ownersIn(tenant)).toEqual([kept.id]);

  const brief = await tenant.newToken(['mcp'], { expires_at: new Date(Date.now() + 4000).toISOString() });
  await probe.as(brief.token).sh('touch note');
  await eventually(async () => expect(await ownersIn(tenant)).toEqual([kept.id]));
  const folder = folderOf('volumes', await serverIdOf(tenant));
  await eventually(async () => expect(readdirSync(folder)).toHaveLength(1));
});

test.concurrent("a person's volume outlasts a change of role, and goes with their membership or account", async () => {
  const { tenant, probe } = await deployedProbe({}, platform);
  const [removed, deleted] = [await newMember(tenant, 'user'), await newMember(tenant, 'user')];
  for (const person of [removed, deleted]) await probe.as(await person.cliToken()).sh('touch note');
  const member = `/v1/tenants/${tenant.id}/members/${removed.me.id}`;
  expect((await tenant.api('PATCH', member, { role: 'viewer' }, platform.adminToken)).status).toBe(200);
  await sleep(IDLE_MS + 500);
  expect(await ownersIn(tenant)).toHaveLength(2);
  await asOperator(tenant, 'DELETE', member);
  expect(await ownersIn(tenant)).toEqual([deleted.me.id]);
  await asOperator(tenant, 'DELETE', `/v1/people/${deleted.me.id}`);
  expect(await ownersIn(tenant)).toEqual([]);
});

test.concurrent("an anonymous caller's volume lasts as long as their session", async () => {
  const { tenant, probe } = await deployedProbe({ auth: 'none' }, platform);
  const ended = await probe.as(undefined).initialize();
  await ended.send('tools/call', WRITE);
  expect(await volumesOf(tenant)).toMatchObject([{ owner_kind: 'anonymous' }]);
  await ended.fetch('DELETE');
  expect(await volumesOf(tenant)).toEqual([]);

  const busy = await probe.as(undefined).initialize();
  await busy.send('tools/call', WRITE);
  for (let count = 0; count < 18; count++) await Promise.all([busy.send('ping'), sleep(IDLE_MS / 8)]);
  expect(await volumesOf(tenant)).toHaveLength(1);
  await eventually(async () => expect(await volumesOf(tenant)).toEqual([]));
});

test.concurrent('folders go with their version, server and tenant', async () => {
  const { tenant, probe } = await deployedProbe({ state: 'shared' }, platform);
  await probe.sh('touch note');
  const [installs, volumes] = [
    folderOf('packages', tenant.id),
    folderOf('volumes', await serverIdOf(tenant)),
  ];
  await deployProbe(tenant, { state: 'shared' }, { 'more.txt': 'another install' });
  await tenant.api('DELETE', '/servers/app/versions/1');
  await eventually(async () => expect(readdirSync(installs)).toHaveLength(1));
  expect(await probe.sh('ls')).toContain('note');
  await tenant.api('DELETE', '/servers/app');
  await eventually(async () => expect([installs, volumes].filter(existsSync)).toEqual([]));

  await (await deployProbe(tenant)).sh('touch note');
  const next = folderOf('volumes', await serverIdOf(tenant));
  await asOperator(tenant, 'DELETE', `/v1/tenants/${tenant.id}`);
  await eventually(async () => expect([installs, next].filter(existsSync)).toEqual([]));
});

import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { tenantTerminal } from '../cli/support/terminal.ts';
import { request } from '../support/http.ts';
import { newMember } from '../support/people.ts';
import { deployedProbe, deployProbe } from '../support/process-servers.ts';
import type { Tenant } from '../support/tenant.ts';
import { archiveOf, tar, volumesOf } from '../support/volumes.ts';

const auditOf = async (tenant: Tenant) =>
  (await tenant.api('GET', `/v1/tenants/${tenant.id}/audit?action=volume`)).body.data;

test('a download has the home and the package folder, follows no link, and is audited', async () => {
  const { tenant, probe } = await deployedProbe();
  const digest = await probe.sh(
    'echo own > /app/state; mkfifo pipe; ln -s /etc host; head -c 3000000 /dev/urandom > large; sha256sum large',
  );
  const [volume] = await volumesOf(tenant);
  expect(volume).toMatchObject({ owner_kind: 'token', owner_name: 'first token', in_use: true });

  const archive = await (await archiveOf(tenant, volume!.id)).arrayBuffer();
  expect(tar(archive, '-t').trim().split('\n')).toEqual([
    'app/',
    'app/state',
    'data/',
    'data/host',
    'data/large',
  ]);
  expect(digest).toContain(hash('sha256', Buffer.from(tar(archive, '-xO', 'data/large'), 'latin1')));
  expect(await auditOf(tenant)).toMatchObject([
    { action: 'volume.download', target: 'server:app', details: { volume: volume!.id } },
  ]);
});

test('a link within a volume leads to its file wherever the download is unpacked', async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.sh('echo own > /app/state; mkdir deep; ln -s /app/state deep/link');
  const archive = await (await archiveOf(tenant, (await volumesOf(tenant))[0]!.id)).arrayBuffer();
  expect(tar(archive, '-tv')).toContain('data/deep/link -> ../../app/state');
});

test('downloads that are abandoned do not use up the tenant’s share', async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.sh('head -c 30000000 /dev/urandom > large');
  const { id } = (await volumesOf(tenant))[0]!;
  for (let count = 0; count < 6; count++)
    await eventually(async () => {
      const response = await archiveOf(tenant, id);
      await response.body!.cancel();
      expect(response.status).toBe(200);
    });
});

test("another caller's volume is downloaded only by an owner, and by no reader or agent", async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.as((await tenant.newToken(['mcp'])).token).sh('echo private > note');
  const { id } = (await volumesOf(tenant))[0]!;
  const reader = (await tenant.newToken(['read'])).token;
  expect((await archiveOf(tenant, id, reader)).status).toBe(403);
  expect((await archiveOf(tenant, id)).status).toBe(403);
  const owner = await (await newMember(tenant, 'owner')).cliToken();
  expect(tar(await (await archiveOf(tenant, id, owner)).arrayBuffer(), '-xO', 'data/note')).toBe('private\n');
});

test("a reset ends a call that is running, and empties only that caller's files", async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.sh('echo mine > note; echo mine > /app/note');
  const { id } = (await volumesOf(tenant))[0]!;
  const other = probe.as((await tenant.newToken(['mcp'])).token);
  await other.sh('echo theirs > note');
  const running = probe.attempt(`fs.writeFileSync('began', ''); await sleep(50_000)`);
  await eventually(async () => expect(await probe.sh('ls')).toContain('began'));

  expect((await tenant.api('DELETE', `/servers/app/volumes/${id}`)).status).toBe(204);
  expect(await probe.run(`return fs.existsSync('note') || fs.existsSync('/app/note')`)).toBe('false');
  expect((await running).body.result.isError).toBe(true);
  expect(await other.sh('cat note')).toContain('theirs');
  expect(await auditOf(tenant)).toMatchObject([{ action: 'volume.reset', details: { volume: id } }]);
  expect((await tenant.api('DELETE', `/servers/app/volumes/${id}`)).status).toBe(404);
});

test('a person has one volume across logins, and can download and reset only that', async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.sh('echo theirs > note');
  const foreign = (await volumesOf(tenant))[0]!.id;
  const person = await newMember(tenant, 'user');
  const token = await person.cliToken();
  await probe.as(token).sh('echo mine > note');
  expect(await probe.as(await person.cliToken()).sh('cat note')).toContain('mine');

  const { data } = (await person.api('GET', '/v1/me/volumes')).body;
  expect(data).toMatchObject([{ tenant: tenant.slug, project: 'main', server: 'app', owner: person.me.id }]);
  const url = `${tenant.site.url}/v1/me/volumes`;
  const response = await fetch(`${url}/${data[0].id}/archive`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(tar(await response.arrayBuffer(), '-xO', 'data/note')).toBe('mine\n');
  expect((await request('GET', `${url}/${foreign}/archive`, token)).status).toBe(404);
  expect((await request('DELETE', `${url}/${foreign}`, token)).status).toBe(404);
  await request('DELETE', `${url}/${data[0].id}`, token);
  expect(await probe.as(token).run(`return fs.existsSync('note')`)).toBe('false');
});

test('the CLI lists, downloads and resets a volume, and counts it in the storage', async () => {
  await using terminal = await tenantTerminal();
  const probe = await deployProbe(terminal.tenant);
  await probe.sh('echo kept > note');
  const { id } = (await volumesOf(terminal.tenant))[0]!;
  expect((await terminal.berth('volumes', 'app')).stdout).toMatch(new RegExp(`${id} +first token +token`));
  await terminal.berth('volumes', 'app', '--download', id);
  expect(tar(readFileSync(join(terminal.cwd, `${id}.tar.gz`)), '-xO', 'data/note')).toBe('kept\n');
  expect((await terminal.try('volumes', 'app', '--download', id)).stderr).toContain('exists');
  await terminal.try('volumes', 'app', '--download', 'none');
  expect(existsSync(join(terminal.cwd, 'none.tar.gz'))).toBe(false);
  expect((await terminal.berth('tenants', 'quotas', terminal.tenant.slug)).stdout).toMatch(
    /volumes [\d.]+ K?B/,
  );
  expect((await terminal.try('volumes', 'app', '--reset', id)).stderr).toContain('--yes');
  await terminal.berth('volumes', 'app', '--reset', id, '--yes');
  expect(await volumesOf(terminal.tenant)).toEqual([]);
});

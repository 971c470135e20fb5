import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { request } from '../support/http.ts';
import { TestPlatform } from '../support/platform.ts';
import { deployedProbe, deployProbe, PROBE, type Probe } from '../support/process-servers.ts';
import { descendantsOf, survivorsOf } from '../support/processes.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant } from '../support/tenant.ts';

const PLACES = `[require('node:os').homedir() + '/home.txt', 'cwd.txt', '/app/beside.txt']`;
/** Volumes are measured at intervals, so a quick call could end first. */
const UNTIL_STOPPED = 'await sleep(30_000)';
const write = (probe: Probe, text: string) =>
  probe.run(`for (const path of ${PLACES}) fs.writeFileSync(path, '${text}')`);
const read = (probe: Probe) =>
  probe.run(
    `return ${PLACES}.map((path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : 'none')).join()`,
  );

test('files outlast a restart, a redeploy and a rollback', async () => {
  const { tenant, probe } = await deployedProbe();
  await write(probe, 'a');
  await tenant.api('POST', '/servers/app/restart');
  expect(await read(probe)).toBe('a,a,a');
  await deployProbe(tenant, {}, { 'new.txt': 'second' });
  expect([await read(probe), await probe.sh('cat /app/new.txt')]).toEqual(['a,a,a', 'second']);
  await tenant.api('POST', '/servers/app/rollback', {});
  expect([await read(probe), await probe.sh('ls /app')]).toEqual(['a,a,a', 'beside.txt\nserver.js']);
});

test('a name in the home is free again once the data folder of that name is no longer deployed', async () => {
  const tenant = await newTenant();
  const probe = await deployProbe(
    tenant,
    {},
    { 'cities/all.csv': 'Oslo', 'read.js': `open('cities/all.csv')` },
  );
  expect(await probe.sh('cat cities/all.csv')).toBe('Oslo');
  await deployProbe(tenant);
  expect(await probe.sh('mkdir cities && echo made')).toBe('made');
});

test("a deploy's report says when callers would no longer find their files", async () => {
  const { tenant } = await deployedProbe({ state: 'shared' });
  const { body } = await tenant.tryDeploy({ 'server.js': PROBE }, { runtime: 'process', dry_run: true });
  expect(body.report.changes).toMatchObject([
    { breaking: true, message: expect.stringContaining('`per_caller` in place of `shared`') },
  ]);
});

test('a strict deploy that loses an argument is refused', async () => {
  const { tenant } = await deployedProbe({ args: ['--read-only'] });
  const { body } = await tenant.tryDeploy({ 'server.js': PROBE }, { runtime: 'process', strict: true });
  expect(body.detail).toContain('is no longer started with `--read-only`');
});

test.each([
  ['per_caller', 'none,none,none'],
  ['stateless', 'none,none,none'],
  ['shared', 'a,a,a'],
])("with the state %s, a second caller finds %s of the first's files", async (state, found) => {
  const { tenant, probe } = await deployedProbe({ state });
  await write(probe, 'a');
  expect(await read(probe.as((await tenant.newToken(['mcp'])).token))).toBe(found);
});

test("a composed server's caller has the files that they have at the member", async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.sh('echo mine > note');
  const { body } = await tenant.api('POST', '/servers', { slug: 'all', compose: { servers: ['app'] } });
  const composed = new Endpoint(body.url, tenant.token);
  expect(await composed.text(body.tools[0], { code: `return await sh('cat note')` })).toBe('mine');
});

test("anonymous callers without a session do not find each other's files", async () => {
  const { probe } = await deployedProbe({ auth: 'none' });
  await write(probe.as(undefined), 'a');
  expect(await read(probe.as(undefined))).toBe('none,none,none');
});

test('what a server saves as it is asked to end is kept, and the next version waits for that', async () => {
  const { tenant, probe } = await deployedProbe();
  await probe.run(`setInterval(() => {}, 1000);
    process.on('SIGTERM', () => setTimeout(() => (fs.writeFileSync('saved', 'late'), process.exit()), 300))`);
  await deployProbe(tenant, {}, { 'new.txt': '' });
  expect(await probe.sh('cat saved')).toBe('late');
});

test('a new version does not start on files that a call of the old one is still writing', async () => {
  const { tenant, probe } = await deployedProbe({ long_running: ['long'] });
  const code = `fs.writeFileSync('log', 'began'); await sleep(2500); fs.writeFileSync('log', 'ended')`;
  const task = await ExtensionTask.start(probe, 'long', { code });
  await eventually(async () => expect(await probe.sh('cat log')).toBe('began'));
  await deployProbe(tenant, {}, { 'new.txt': '' });
  expect(await probe.sh('cat log')).toBe('ended');
  await task.reaches('completed');
});

test('code finds its data files by a relative path, and config files under its home', async () => {
  const { tenant } = await deployedProbe();
  const files = { 'uses.js': `fs.readFileSync('./cities/all.csv')`, 'cities/all.csv': 'Oslo' };
  const probe = await deployProbe(
    tenant,
    { entry: 'server.js', config_files: { '~/.tool/config': 'plain' } },
    files,
  );
  expect(await probe.sh('cat cities/all.csv ~/.tool/config')).toBe('Osloplain');
  expect(await probe.sh('echo changed > ~/.tool/config')).toContain('Read-only');
});

describe('on a platform of its own', () => {
  let platform: TestPlatform;
  beforeAll(async () => {
    platform = await TestPlatform.create({
      BERTH_LIMIT_PROCESS_FREEZE_MS: '300',
      BERTH_LIMIT_VOLUME_MB: '8',
    });
    await platform.start();
  });
  afterAll(() => platform.remove());

  const sandboxesOf = async (projectId: string) => {
    const { body } = await request('GET', `${platform.url}/v1/operations/workers`, platform.adminToken);
    return body.data[0].sandboxes.filter(({ project_id }: any) => project_id === projectId);
  };

  test('an idle process is frozen with its children, and thaws with its memory', async () => {
    const { tenant, probe } = await deployedProbe({}, platform);
    await probe.run(`memory.note = 'kept';
      require('node:child_process').spawn('sh', ['-c', 'while sleep 0.2; do echo >> ticks; done'])`);
    await eventually(async () =>
      expect(await sandboxesOf(tenant.projectId)).toMatchObject([{ frozen: true }]),
    );
    await eventually(() => {
      const jailed = descendantsOf(platform.pid).filter(({ command }) =>
        /^(node .*server|sh -c while)/.test(command),
      );
      expect(jailed.map(({ state }) => state[0])).toEqual(['T', 'T']);
    });
    expect(await probe.run('return memory.note')).toBe('kept');
  });

  test('a full volume ends the call with the name of the limit, and its files can then be deleted', async () => {
    const { probe } = await deployedProbe({}, platform);
    const answer = await probe.attempt(`await sh('head -c 10000000 /dev/zero > big'); ${UNTIL_STOPPED}`);
    expect(answer.body.result._meta['berth/error']).toBe('volume_limit');
    expect(textOf(answer)).toContain('8 MB (volume_mb)');
    await probe.sh('rm big');
    expect(await probe.sh('head -c 1000000 /dev/zero > small; ls')).toBe('small');
  });

  test.each([
    ['in the package folder', `await sh('head -c 10000000 /dev/zero > /app/big')`],
    ['as empty files', `for (let n = 0; n < 3000; n++) fs.writeFileSync('f' + n, '')`],
    [
      'in a deleted file',
      `const fd = fs.openSync('x', 'w'); fs.rmSync('x'); fs.writeSync(fd, Buffer.alloc(1e7))`,
    ],
  ])('bytes count towards the limit %s too', async (_where, code) => {
    const { probe } = await deployedProbe({}, platform);
    const answer = await probe.attempt(`${code}; ${UNTIL_STOPPED}`);
    expect(answer.body.result._meta['berth/error']).toBe('volume_limit');
  });

  test("volumes count towards their tenant's quota", async () => {
    const { tenant, probe } = await deployedProbe({}, platform);
    const quotas = `/v1/tenants/${tenant.id}/quotas`;
    await tenant.api('PUT', quotas, { storage_bytes: 3_000_000 }, platform.adminToken);
    expect(
      textOf(await probe.attempt(`await sh('head -c 4000000 /dev/zero > big'); ${UNTIL_STOPPED}`)),
    ).toContain('(storage_bytes)');
    await eventually(async () =>
      expect((await tenant.api('GET', quotas)).body.storage.volumes).toBeGreaterThan(3e6),
    );
  });

  test('versions and callers share one installed copy, which goes with the server', async () => {
    const { tenant, probe } = await deployedProbe({}, platform);
    await deployProbe(tenant, { vars: { OTHER: '1' } });
    await write(probe, 'a');
    const folder = join(platform.storage.dataDir, 'files/packages');
    expect(readdirSync(join(folder, tenant.id))).toHaveLength(1);
    await tenant.api('DELETE', '/servers/app');
    await eventually(() => expect(readdirSync(folder)).not.toContain(tenant.id));
  });

  test('after kill -9 no process is left, and the files are there at the next start', async () => {
    const { probe } = await deployedProbe({}, platform);
    await write(probe, 'a');
    await probe.sh('setsid sleep 600 > /dev/null 2>&1 &');
    const family = descendantsOf(platform.pid);
    expect(family.map(({ command }) => command)).toContain('sleep 600');
    await platform.stop('SIGKILL');
    await eventually(() => expect(survivorsOf(family)).toEqual([]));
    await platform.start();
    expect(await read(probe)).toBe('a,a,a');
  });

  test('a supervisor that dies is replaced', async () => {
    const { probe } = await deployedProbe({}, platform);
    await write(probe, 'a');
    const family = descendantsOf(platform.pid).filter(({ command }) => /supervisor|server\.js/.test(command));
    process.kill(family.findLast(({ command }) => command.includes('supervisor'))!.pid, 'SIGKILL');
    await eventually(() => expect(survivorsOf(family)).toEqual([]));
    await eventually(async () => expect(await read(probe)).toBe('a,a,a'));
  });
});

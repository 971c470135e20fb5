import { mkdtempDisposable, readdir, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { textOf } from '../support/endpoint.ts';
import { ROOT, TestPlatform } from '../support/platform.ts';
import { deployedProbe, type Probe } from '../support/process-servers.ts';
import { newTenant } from '../support/tenant.ts';

let platform: TestPlatform;
let probe: Probe;
beforeAll(async () => {
  platform = await TestPlatform.create({
    BERTH_LIMIT_PROCESS_MEMORY_MB: '300',
    BERTH_LIMIT_PROCESS_THREADS: '64',
    HOST_ONLY: 'host-only',
  });
  await platform.start();
  ({ probe } = await deployedProbe({}, platform));
});
afterAll(() => platform.remove());

test("none of the host's files, and nothing of Berth's, is there", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'berth-host-'));
  const paths = [
    folder.path,
    ROOT,
    platform.storage.dataDir,
    homedir(),
    '/etc/shadow',
    '/sys/kernel',
    '/var',
    '/run',
  ];
  expect(await probe.run(`return ${JSON.stringify(paths)}.filter(fs.existsSync)`)).toBe('[]');
});

test('it sees only its own processes, descriptors and variables', async () => {
  expect(await probe.run(`return fs.readdirSync('/proc').filter(Number)`)).toBe('["1","2"]');
  expect(await probe.sh(`readlink /proc/1/fd/* | sed 's/:.[0-9]*.$//'`)).toBe(
    'socket\nsocket\nsocket\nanon_inode:[eventfd]',
  );
  expect(await probe.sh('cat /proc/*/environ')).not.toContain('host-only');
});

test('it has no capabilities, and a filter on its system calls', async () => {
  expect(
    await probe.sh(`grep -E '^(CapEff|CapBnd|NoNewPrivs|Seccomp):' /proc/self/status | tr -s '0\\t' '0 '`),
  ).toBe('CapEff: 0\nCapBnd: 0\nNoNewPrivs: 1\nSeccomp: 2');
});

test('it cannot make a namespace of its own', async () => {
  expect(await probe.sh('unshare --user true')).toContain('Operation not permitted');
});

test.each(['/file', '/usr/bin/new-file', '/etc/file', '/opt/node/bin/file', '/dev/file'])(
  'a write to %s fails rather than vanishes',
  async (path) => expect(await probe.sh(`touch ${path}`)).toContain('Read-only file system'),
);

test("a link left in a volume does not lead the next start's mounts to the host", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'berth-host-'));
  await writeFile(join(folder.path, 'own'), '');
  const { tenant, probe: own } = await deployedProbe({ config_files: { 'tool/config': 'given' } }, platform);
  await own.sh(`mv tool moved; ln -s ${folder.path} tool`);
  await tenant.api('POST', '/servers/app/restart');
  expect(await own.sh('cat tool/config')).toBe('given');
  expect(await readdir(folder.path)).toEqual(['own']);
});

test.each([
  [
    'a fork bomb',
    // Its processes linger, or it could die of its own refused forks before anyone has counted them.
    `await sh('b() { b & b & exec sleep 20; }; b & sleep 20')`,
    'process_limit',
    '64 processes and threads (process_threads)',
  ],
  [
    'a memory hog',
    `const all = []; for (;;) all.push(Buffer.alloc(2e7, 1)), await sleep(5)`,
    'memory_limit',
    '300 MB (process_memory_mb)',
  ],
  [
    'children that are each small',
    `await sh('for n in 1 2 3 4; do node -e "globalThis.b = Buffer.alloc(9e7, 1); setTimeout(() => {}, 2e4)" & done; wait')`,
    'memory_limit',
    '300 MB (process_memory_mb)',
  ],
  [
    'a full /tmp',
    `await sh('head -c 400000000 /dev/zero > /tmp/big; sleep 1')`,
    'memory_limit',
    '300 MB (process_memory_mb)',
  ],
  ['a busy child', `await sh('while :; do :; done')`, 'cpu_limit', '1500 ms (limits.cpu_ms)'],
])(
  '%s ends with the name of its limit, and a neighbour keeps its process',
  async (_what, code, error, words) => {
    await probe.run(`memory.mark = 'same'`);
    const { probe: own } = await deployedProbe({ limits: { cpu_ms: 1500 } }, platform);
    const answer = await own.attempt(code);
    expect(answer.body.result._meta?.['berth/error']).toBe(error);
    expect(textOf(answer)).toContain(words);
    expect(await own.run(`return 'again'`)).toBe('again');
    expect(await probe.run('return memory.mark')).toBe('same');
  },
);

test('with BERTH_SANDBOX off, no process runs', async () => {
  const open = await TestPlatform.create({ BERTH_SANDBOX: 'off' });
  await using _removing = { [Symbol.asyncDispose]: () => open.remove() };
  const tenant = await newTenant(await open.start());
  const { body } = await tenant.tryDeploy({ 'server.py': '' });
  expect(body).toMatchObject({
    code: 'runtime_unavailable',
    detail: expect.stringContaining('BERTH_SANDBOX is off'),
  });
});

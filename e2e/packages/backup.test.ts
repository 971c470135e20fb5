import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { TestPlatform, type Variables } from '../support/platform.ts';
import { deployProbe, type Probe } from '../support/process-servers.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';
import { volumesOf } from '../support/volumes.ts';

const WRITE = String.raw`mkdir -p empty deep/er; head -c 2000000 /dev/urandom > deep/er/large; ln deep/er/large twin
  printf odd > "$(printf '\377')"; ln -s /etc/passwd link; echo 'echo ran' > program; chmod 750 program
  touch -d '2020-02-03 04:05:06' program deep; echo state > /app/state; rm /app/deleted.txt
  rm -r /app/replaced; mkdir /app/replaced; echo new > /app/replaced/new.txt`;
const LOOK = String.raw`find /data /app -mindepth 1 -printf '%p %y %m %Ts %l\n' | sort | cat -v; cksum twin /app/state; ./program`;

const terminal = new Terminal();
let source: TestPlatform;
let target: TestPlatform;
let tenant: Tenant;
let probe: Probe;
let before: string;

function berth({ env }: TestPlatform, args: string[], settings: Variables = {}) {
  Object.assign(terminal.env, { ...env, PATH: terminal.env.PATH, BERTH_FILES_DIR: undefined }, settings);
  return terminal.try(...args);
}

beforeAll(async () => {
  source = await (await TestPlatform.create()).start();
  const { BERTH_PORT, BERTH_MASTER_KEY } = source.env;
  target = await TestPlatform.createEmpty({ BERTH_PORT, BERTH_MASTER_KEY });
  tenant = await newTenant(source);
  probe = await deployProbe(tenant, {}, { 'deleted.txt': 'installed', 'replaced/old.txt': 'installed' });
  await probe.sh(WRITE);
  before = await probe.sh(LOOK);
  const { code, stderr } = await berth(source, ['backup', 'whole']);
  if (code !== 0 || stderr) throw new Error(stderr);
});
afterAll(async () => {
  await Promise.all([source?.remove(), target?.remove(), terminal[Symbol.asyncDispose]()]);
});

test('a backup is refused where the folder of files is not, unless it is to leave them out', async () => {
  const elsewhere = { BERTH_FILES_DIR: terminal.tmp };
  expect((await berth(source, ['backup', 'lacking'], elsewhere)).stderr).toContain(
    'with their BERTH_FILES_DIR',
  );
  expect(readdirSync(terminal.cwd).filter((name) => name.startsWith('lacking'))).toEqual([]);
  const made = await berth(source, ['backup', 'lacking', '--no-files', '--json'], elsewhere);
  expect(made.json.has_files).toBe(false);
});

test('the doctor warns of a folder of files that lacks an installed package', async () => {
  const { findings } = (await berth(source, ['doctor', '--json'], { BERTH_FILES_DIR: terminal.tmp })).json;
  expect(findings).toContainEqual(expect.objectContaining({ check: 'files', status: 'warning' }));
});

test('a restore does not replace files that are there', async () => {
  const taken = { BERTH_FILES_DIR: join(source.storage.dataDir, 'files') };
  expect((await berth(target, ['restore', 'whole'], taken)).stderr).toMatch(
    /Nothing was restored.*already has/,
  );
  expect(await probe.sh(LOOK)).toBe(before);
});

test('after a restore the server starts with its files as they were, and no lease', async () => {
  await source.stop();
  expect((await berth(target, ['restore', 'whole'])).stderr).toBe('');
  expect(readdirSync(join(target.storage.dataDir, 'files/scratch'))).toEqual([]);
  await target.start();
  expect(await volumesOf(tenant)).toMatchObject([{ in_use: false }]);
  expect(before).toMatch(/\/app\/replaced\/new.txt.*\nran/s);
  expect(await probe.sh(LOOK)).toBe(before);
  expect(await probe.sh('echo more >> deep/er/large; tail -c 5 twin')).toContain('more');
});

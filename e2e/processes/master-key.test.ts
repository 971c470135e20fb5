import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { deployFunction, setSecret, SHOW_ENV, type TestFunction } from '../support/functions.ts';
import { TestPlatform } from '../support/platform.ts';
import { newTenant } from '../support/tenant.ts';

const newKey = () => randomBytes(32).toString('base64');

let platform: TestPlatform;
let fn: TestFunction;
let file: string;
let key: string;

async function berth(...args: string[]) {
  await using terminal = new Terminal();
  Object.assign(terminal.env, platform.env, { PATH: terminal.env.PATH });
  return await terminal.try(...args);
}

beforeAll(async () => {
  platform = await (await TestPlatform.create()).start();
  file = join(platform.storage.dataDir, 'master.key');
  key = readFileSync(file, 'utf8');
  await platform.stop();
});
beforeEach(() => writeFileSync(file, key));
afterEach(() => platform.stop());
afterAll(() => platform.remove());

test('without master.key, Berth does not start and makes no new one', async () => {
  rmSync(file);
  await expect(platform.start()).rejects.toThrow(`${file} is missing, but the database holds data`);
  expect(existsSync(file)).toBe(false);
  expect((await berth('doctor')).stdout).toMatch(/failure +master key +.*is missing/);
});

test('a wrong key is refused even before there is a secret, by a start and by a backup', async () => {
  writeFileSync(file, newKey());
  await expect(platform.start()).rejects.toThrow(`another master key than the one in ${file}`);
  expect((await berth('backup', 'wrong.backup')).stderr).toContain('another master key');
});

test('a rotation keeps secrets, and the old key is refused afterwards', async () => {
  const tenant = await newTenant(await platform.start());
  await setSecret(tenant, 'KEY', { value: 'kept across keys' });
  fn = await deployFunction(tenant, SHOW_ENV);
  await berth('rotate-key');
  await platform.stop();
  await platform.start();
  expect((await fn.call()).body.KEY).toBe('kept across keys');
  await platform.stop();
  await expect(platform.start({ BERTH_MASTER_KEY: key })).rejects.toThrow('the one in BERTH_MASTER_KEY');
  key = readFileSync(file, 'utf8');
});

test('a lost key can be given up, and opens its secrets again if it is found', async () => {
  rmSync(file);
  expect((await berth('rotate-key', '--lost')).code).toBe(0);
  await platform.start();
  expect((await fn.call()).status).toBe(500);
  await platform.stop();
  await platform.start({ BERTH_OLD_MASTER_KEYS: key });
  expect((await fn.call()).body.KEY).toBe('kept across keys');
});

import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from '../cli/support/terminal.ts';
import { CLI, TestPlatform } from '../support/platform.ts';

const SYSCTL = 'kernel.apparmor_restrict_unprivileged_userns';
const PUBLIC = { BERTH_PUBLIC_URL: 'https://berth.test' };

/** Its only program is a bubblewrap that fails as Ubuntu 24.04 makes it fail. */
const host = new Terminal({
  bwrap: '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1',
});
chmodSync(join(host.cwd, 'bwrap'), 0o755);

let platform: TestPlatform;
beforeAll(async () => void (platform = await TestPlatform.create({ PATH: host.cwd })));
afterEach(() => platform.stop());
afterAll(() => Promise.all([platform.remove(), host[Symbol.asyncDispose]()]));

test.each([
  [{ BERTH_HOST: '0.0.0.0' }, 'Berth listens on 0.0.0.0'],
  [PUBLIC, 'public URL is on berth.test'],
  [{ ...PUBLIC, BERTH_PUBLISHED_HOST: '127.0.0.1' }, 'public URL is on berth.test'],
])('beyond loopback, the start is refused with the cause and both remedies (%#)', async (settings, cause) => {
  platform.stderr = '';
  await expect(platform.start(settings)).rejects.toThrow(cause);
  expect(platform.stderr).toMatch(new RegExp(`Permission denied.*${SYSCTL}.*BERTH_SANDBOX=off`));
});

test.each([
  [{}, 'allowed only while Berth is on loopback'],
  [{ ...PUBLIC, BERTH_SANDBOX: 'off' }, 'because BERTH_SANDBOX is off'],
])(
  'on loopback, or when told to, Berth starts and its banner says what is missing (%#)',
  async (settings, text) => {
    expect((await platform.start(settings)).stdout).toContain(text);
  },
);

test('doctor fails where the start would, and names the sysctl', async () => {
  Object.assign(host.env, { PATH: host.cwd, BERTH_PORT: platform.env.BERTH_PORT });
  Object.assign(host.env, { BERTH_PUBLISHED_HOST: '0.0.0.0' });
  const { findings } = (await host.start(process.execPath, [CLI, 'doctor', '--json']).ended).json;
  expect(findings).toContainEqual(
    expect.objectContaining({
      check: 'bubblewrap',
      status: 'failure',
      remedy: expect.stringContaining(SYSCTL),
    }),
  );
});

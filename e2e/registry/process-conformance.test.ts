import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tenantTerminal } from '../cli/support/terminal.ts';
import { passedScenarios, scoredScenarios } from '../support/conformance.ts';
import { freePort, ROOT } from '../support/platform.ts';
import { PACKAGES } from '../support/projects.ts';

const SERVER = join(ROOT, 'e2e/fixtures/sdk-conformance');

const versionOf = (name: string): string =>
  JSON.parse(readFileSync(join(PACKAGES, name, 'package.json'), 'utf8')).version;

const running = new AsyncDisposableStack();
let bareUrl: string;
let hostedUrl: string;

beforeAll(async () => {
  const dependencies = Object.fromEntries(
    ['@modelcontextprotocol/server', 'zod'].map((name) => [name, versionOf(name)]),
  );
  const manifest = { name: 'sdk-conformance', type: 'module', main: 'main.js', dependencies };
  const terminal = running.use(await tenantTerminal({ 'package.json': JSON.stringify(manifest) }));
  cpSync(SERVER, terminal.cwd, { recursive: true });
  const deploy = await terminal.berth(
    'deploy',
    '--runtime',
    'process',
    '--state',
    'shared',
    '--public',
    '--json',
  );
  hostedUrl = deploy.json.data[0].url;

  terminal.env.PORT = String(await freePort());
  bareUrl = `http://127.0.0.1:${terminal.env.PORT}/mcp`;
  await terminal.start(process.execPath, [join(SERVER, 'main.js')]).prints('Listening');
});
afterAll(() => running.disposeAsync());

test.each(['2026-07-28', '2025-11-25'])(
  'a process written with the official SDK passes all of the %s suite that it passes alone',
  async (revision) => {
    const [bare, hosted] = await Promise.all([
      passedScenarios(bareUrl, revision),
      passedScenarios(hostedUrl, revision),
    ]);
    expect(bare.passed).toEqual(expect.arrayContaining(scoredScenarios(revision)));
    expect(hosted.problems.filter((problem) => bare.passed.includes(problem.split(':')[0]!))).toEqual([]);
    expect(hosted.passed).toEqual(expect.arrayContaining(bare.passed));
  },
  180_000,
);

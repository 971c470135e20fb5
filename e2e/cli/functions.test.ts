import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { handler, setSecret } from '../support/functions.ts';
import { ROOT } from '../support/platform.ts';
import { tenantTerminal } from './support/terminal.ts';

const GREETER = handler("console.log('greeted');\nreturn new Response(`${env.WORD ?? 'héllo'}\nyou`);");

test('a file from Windows is deployed under its name, called, followed, rotated and deleted', async () => {
  await using terminal = await tenantTerminal();
  writeFileSync(join(terminal.cwd, 'Say Hi.ts'), `\uFEFF${GREETER.replaceAll('\n', '\r\n')}`, 'utf16le');
  const flags = ['--var', 'WORD=hei', '--per-day', '7', '--per-ip-per-minute', '5', '--json'];
  const { json: first } = await terminal.berth('functions', 'deploy', 'Say Hi.ts', ...flags);
  expect(first).toMatchObject({
    slug: 'say-hi',
    rate_limit: { per_function_per_day: 7, per_ip_per_minute: 5 },
  });
  expect(await (await fetch(`${first.path_url}/there?a=1`)).text()).toBe('hei\nyou');

  await setSecret(terminal.tenant, 'TOKEN', { value: 'a-secret-value' });
  const again = await terminal.berth('functions', 'deploy', 'Say Hi.ts', '--per-ip-per-minute', '6');
  expect(again.stdout).toContain('7 calls a day');
  expect(again.stderr).toContain('The last version had WORD; this one does not.');
  expect(await (await fetch(first.path_url)).text()).toBe('héllo\nyou');

  await eventually(async () => {
    const { stdout } = await terminal.berth('functions', 'logs', 'say-hi');
    expect(stdout).toMatch(/say-hi v1 {2}GET \/there 200 .*\n {2}input {3}\?a=1\n {2}info {4}greeted/);
  });
  const [list, held, tail] = await Promise.all([
    terminal.berth('functions'),
    terminal.berth('functions', 'secrets', 'say-hi', '--json'),
    terminal.berth('tail', 'say-hi', '--no-follow'),
  ]);
  expect(list.stdout).toMatch(/say-hi +2 of 7/);
  expect(held.json.data).toMatchObject([{ name: 'TOKEN', source: 'project' }]);
  expect(tail.stdout).toContain('GET /there 200');

  expect((await terminal.berth('functions', 'rotate', 'say-hi', '--json')).json.log_key_ids).toHaveLength(3);
  expect((await terminal.berth('functions', 'delete', 'say-hi')).stdout).toBe('Deleted say-hi.\n');
  expect((await fetch(first.path_url)).status).toBe(404);
});

test('the example deploys, and a missing file or a relative import is named', async () => {
  await using terminal = await tenantTerminal({
    'split.ts': handler('return x;', "import x from './other.ts';"),
  });
  const example = join(ROOT, 'examples/cached-report/function.ts');
  const [report, missing, split] = await Promise.all([
    terminal.berth('functions', 'deploy', example, '--json'),
    terminal.try('functions', 'deploy', 'nowhere.ts'),
    terminal.try('functions', 'deploy', 'split.ts'),
  ]);
  expect(report.json.slug).toBe('cached-report');
  expect([missing.code, missing.stderr]).toEqual([1, expect.stringContaining('There is no file nowhere.ts')]);
  expect([split.code, split.stderr]).toEqual([1, expect.stringContaining('./other.ts')]);
});

test('logs show a statement of several lines on one', async () => {
  await using terminal = await tenantTerminal({
    'one.ts': handler('return Response.json(await ctx.sql`\n  SELECT\n  1\n`);'),
  });
  const { json } = await terminal.berth('functions', 'deploy', 'one.ts', '--json');
  expect((await fetch(json.path_url)).status).toBe(200);
  await eventually(async () =>
    expect((await terminal.berth('functions', 'logs')).stdout).toContain('\n  sql     SELECT 1\n'),
  );
});

test('sql takes values, and prints rows', async () => {
  await using terminal = await tenantTerminal();
  const { stdout } = await terminal.berth('sql', 'SELECT $1::int + 1 AS next, $2 AS word', '41', 'a b');
  expect(stdout).toBe('next  word\n42    a b\n');
});

import { eventually } from '@berth/db/testing';
import { ECHO, serverWith } from '../support/sources.ts';
import { connectSdk1 } from './support/stdio-clients.ts';
import { tenantTerminal } from './support/terminal.ts';

const TOOLS = serverWith({
  echo: `console.log('heard \\u001b[2J' + input.text); return text(JSON.stringify(input));`,
  count: `yield { progress: 1, total: 2, message: 'half' }; return text('counted');`,
  fail: `throw new Error('out of rope');`,
});

test('call takes JSON and pairs, shows progress apart from the result, and exits with 1 on an error', async () => {
  await using terminal = await tenantTerminal();
  await terminal.tenant.deploy(TOOLS);
  terminal.env.BERTH_TOKEN = (await terminal.tenant.newToken(['mcp'], { server: 'app' })).token;

  const echo = await terminal.start(
    'berth',
    ['call', 'app', 'echo', '-', 'text=a b', 'n=2'],
    '\uFEFF{"list":[1]}',
  ).ended;
  expect(echo.json).toEqual({ list: [1], text: 'a b', n: 2 });
  const count = await terminal.berth('call', 'app', 'count');
  expect([count.stdout, count.stderr]).toEqual(['counted\n', expect.stringContaining('[1/2] half')]);
  const failed = await terminal.try('call', 'app', 'fail', '--json');
  expect([failed.code, failed.json]).toMatchObject([
    1,
    { isError: true, content: [{ text: 'Error: out of rope' }] },
  ]);
  const unknown = await terminal.try('call', 'app', 'ecko');
  expect([unknown.code, unknown.stderr]).toEqual([1, 'Error: Unknown tool: ecko. Did you mean "echo"?\n']);
});

test('Ctrl-C cancels a call', async () => {
  await using terminal = await tenantTerminal();
  await terminal.tenant.deploy(
    serverWith({ wait: 'for (let n = 1; ; n++) { yield { progress: n }; await sleep(20); }' }),
  );
  const call = terminal.start('berth', ['call', 'app', 'wait']);
  await call.prints('[1]');
  await call.stop();
  await eventually(async () => {
    const { body } = await terminal.tenant.api('GET', '/traces?status=cancelled');
    expect(body.data).toMatchObject([{ name: 'tools/call wait' }]);
  });
});

test("tail follows calls with their logs, and keeps a server's escape codes off the terminal", async () => {
  await using terminal = await tenantTerminal();
  const server = await terminal.tenant.deploy(TOOLS);
  await server.call('echo', { text: 'earlier' });
  const tail = terminal.start('berth', ['tail', 'app']);
  await tail.prints('heard earlier');
  await server.call('fail');
  await tail.prints('failed  Error: out of rope');
  expect((await tail.stop()).code).toBe(0);
  expect(tail.stdout.match(/tools\/call \w+/g)).toEqual(['tools/call echo', 'tools/call fail']);

  const errors = await terminal.berth('tail', '--no-follow', '--status', 'error', '--json');
  expect(errors.json).toMatchObject({ name: 'tools/call fail', spans: expect.any(Array) });
});

test('rollback makes the version before live, and versions and list show it', async () => {
  await using terminal = await tenantTerminal();
  await terminal.tenant.deploy(ECHO);
  await terminal.tenant.deploy(TOOLS);
  expect((await terminal.berth('rollback', 'app')).stdout).toBe('Version 1 of app is live.\n');
  expect((await terminal.berth('versions', 'app')).stdout).toMatch(
    /\n2 .*echo, count, fail\n1 \(live\) .*echo\n$/,
  );
  expect((await terminal.berth('list', 'app')).stdout).toMatch(/version 1\n.*\n\nTools\n {2}echo\(\)\n$/);
});

test('delete names the composed servers that lose a member, and list shows it missing', async () => {
  await using terminal = await tenantTerminal();
  await terminal.tenant.deploy(ECHO);
  await terminal.tenant.api('POST', '/servers', { slug: 'all', compose: { servers: ['app'] } });
  expect((await terminal.try('delete', 'app')).stderr).toContain('missing from all. Add --yes');
  await terminal.berth('delete', 'app', '--yes');
  expect((await terminal.berth('list')).stdout).toMatch(/\nall +1 +0 +token +app is missing/);
});

test('a token is created alone on standard output, listed without its secret, and revoked', async () => {
  await using terminal = await tenantTerminal();
  await terminal.tenant.deploy(ECHO);
  const token = (
    await terminal.berth('tokens', 'create', 'laptop', '--server', 'app', '--expires', '2d')
  ).stdout.trim();
  const me = () => terminal.tenant.api('GET', '/v1/me', undefined, token);
  const { body } = await me();
  expect(body).toMatchObject({ name: 'laptop', scopes: ['mcp'], server: 'app' });

  const listed = await terminal.berth('tokens', '--json');
  expect(listed.json.data).toContainEqual(
    expect.objectContaining({ id: body.id, expires_at: expect.any(String) }),
  );
  expect(listed.output).not.toContain(token);
  await terminal.berth('tokens', 'revoke', body.id);
  expect((await me()).status).toBe(401);
});

test("connect gives Claude Desktop a command that works, with a token of its own for the server's scopes", async () => {
  await using terminal = await tenantTerminal();
  const source = `${ECHO['server.ts']} import { Mcp } from '@berth/mcp'; Mcp.web('/app', TestServer).oauth2({ scopes: ['notes:read'] });`;
  await terminal.tenant.deploy({ 'server.ts': source });
  const { app } = (await terminal.berth('connect', 'claude-desktop')).json.mcpServers;
  const me = await terminal.tenant.api('GET', '/v1/me', undefined, app.env.BERTH_TOKEN);
  expect([me.body.server, me.body.scopes.sort()]).toEqual(['app', ['mcp', 'notes:read']]);

  await using client = await connectSdk1({ ...app, env: { ...app.env, PATH: '' } });
  expect((await client.call('echo', { text: 'hi' })).content).toEqual([{ type: 'text', text: 'hi' }]);
});

test('connect creates no token for a public server', async () => {
  await using terminal = await tenantTerminal();
  const { url } = await terminal.tenant.deploy(ECHO, { auth: 'none' });
  expect((await terminal.berth('connect', 'claude-code', 'app')).stdout).toBe(
    `claude mcp add --transport http app ${url}\n`,
  );
});

test('tasks are found by their filters, and a failed one is retried once', async () => {
  await using terminal = await tenantTerminal();
  const server = await terminal.tenant.deploy(
    serverWith({ 'ship @LongRunning()': `throw new Error('no van');` }),
  );
  await server.call('ship', { order: 1 });
  await server.call('ship', { order: 77123 });
  const found = await terminal.berth('tasks', '--tool', 'ship', '--since', '1h', '--text', '77123', '--json');
  expect(found.json.data).toHaveLength(1);
  const [{ id }] = found.json.data;
  const retry = await terminal.berth('tasks', 'retry', id, '--json');
  expect((await terminal.berth('tasks')).stdout).toContain(`failed, retried as ${retry.json.id}`);
});

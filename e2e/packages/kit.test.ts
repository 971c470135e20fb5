import { eventually } from '@berth/db/testing';
import { Terminal } from '../cli/support/terminal.ts';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { read } from '../support/http.ts';
import { accepting, ERAS } from '../support/sdk-clients.ts';
import { type Files, serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const TOOLS = {
  sh: `return text(execSync(input.command));`,
  inherit: `execSync('cat; printf "[half a line"', { stdio: 'inherit' }); writeSync(1, 'more'); return text(input.text);`,
  who: `return text(ctx.caller.kind);`,
  beside: `return text(beside() + notes);`,
  'refund @Scopes("orders:write")': `return text('refunded');`,
  'count @LongRunning(false)': `yield { progress: 7 }; return text('counted');`,
  'retry @Retry({ attempts: 2 })': `const first = await ctx.step('first', () => ++memory.steps);
    if (++memory.attempts === 1) throw new Error('again'); return text([first, memory.attempts]);`,
  wait: `try { memory.task = 'running'; for (;;) { yield { progress: 1 }; await sleep(50); } } finally { memory.task = 'cancelled'; }`,
  task: `return text(memory.task);`,
  ask: `return text((await ctx.elicit('Name?', z.object({ name: z.string() }))).content.name);`,
  meet: `await new Promise((go) => { if (memory.met.push(go) === 2) memory.met.forEach((each) => each()); });
    console.log('log of ' + input.who); await ctx.span('span of ' + input.who, () => {});
    return text((await ctx.sql("select 'sql of " + input.who + "' as said")).rows[0].said);`,
  fail: `void Promise.reject(new Error('stray')); await sleep(5); return throwing();`,
  reach: `await fetch('http://refused.test/'); return text('reached');`,
};
const TOP = `import { execSync } from 'node:child_process'; import { writeSync } from 'node:fs'; import 'reflect-metadata';
  import { beside, throwing } from './lib/more'; import notes from './notes.md';
  const memory: any = { steps: 0, attempts: 0, met: [] };`;
const FILES = {
  ...serverWith(TOOLS, TOP),
  'notes.md': ' and imported',
  'lib/data.txt': 'read',
  'lib/more.ts': `import { readFileSync } from 'node:fs';
    export const beside = () => readFileSync(new URL('data.txt', import.meta.url), 'utf8');
    export function throwing() { throw new Error('broken'); }`,
  'package.json': JSON.stringify({ dependencies: { '@berth/mcp': 'workspace:*', zod: 'catalog:' } }),
};

let tenant: Tenant;
let server: Endpoint;
beforeAll(async () => {
  tenant = await newTenant();
  server = await tenant.deploy(FILES, { runtime: 'process', outbound_hosts: [] });
});

const traceText = async (answer: Parameters<Tenant['traceOf']>[0]) =>
  JSON.stringify(await tenant.traceOf(answer));

test('each caller has files of their own', async () => {
  const other = server.as((await tenant.newToken(['mcp'])).token);
  await server.text('sh', { command: 'echo mine > kept' });
  expect(await server.text('sh', { command: 'cat kept' })).toBe('mine\n');
  expect(await other.text('sh', { command: 'ls' })).not.toContain('kept');
});

test('a child that reads and writes the standard streams harms nothing', async () => {
  const text = 'line\u2028'.repeat(50_000);
  expect(await server.text('inherit', { text })).toBe(text);
});

test('a handler knows its caller', async () => {
  expect(await server.text('who')).toBe('token');
});

test('a module finds the files beside it, and imports text', async () => {
  expect(await server.text('beside')).toBe('read and imported');
});

test('scopes are enforced', async () => {
  const other = server.as((await tenant.newToken(['mcp'])).token);
  expect((await other.call('refund')).status).toBe(403);
});

test("a generator's progress reaches the caller", async () => {
  const response = await server.open('tools/call', { name: 'count' }, { meta: { progressToken: 'mine' } });
  expect(await response.text()).toMatch(/"progress":7[^]*counted/);
});

test('a retry skips the steps that are done', async () => {
  expect(await (await ExtensionTask.start(server, 'retry')).text()).toBe('1,2');
});

test('cancelling a task stops its generator', async () => {
  const task = await ExtensionTask.start(server, 'wait');
  await eventually(async () => expect(await server.text('task')).toBe('running'));
  await task.send('cancel');
  await eventually(async () => expect(await server.text('task')).toBe('cancelled'));
});

test.each(ERAS)('a client of %s is asked its questions', async (_era, connect) => {
  await using client = await connect(server, { elicitation: accepting({ name: 'Ada' }) });
  expect(await client.text('ask', {})).toBe('Ada');
});

test('calls that overlap each get their own logs, spans and SQL', async () => {
  const answers = await Promise.all(['ada', 'bob'].map((who) => server.call('meet', { who })));
  expect(answers.map(textOf)).toEqual(['sql of ada', 'sql of bob']);
  const traces = await Promise.all(answers.map(traceText));
  const said = traces.map((trace) => [...new Set(trace.match(/(log|span|select 'sql) of \w+/g))].sort());
  expect(said).toEqual(
    ['ada', 'bob'].map((who) => [`log of ${who}`, `select 'sql of ${who}`, `span of ${who}`]),
  );
});

test("an exception's trace names the source, and a stray rejection ends nothing", async () => {
  const answer = await server.call('fail');
  expect(textOf(answer)).toContain('broken');
  expect(await traceText(answer)).toContain('(lib/more.ts:3:');
});

test('a refused connection names its host', async () => {
  expect(JSON.stringify((await server.call('reach')).body)).toMatch(/Berth: .*refused\.test/);
});

test('an integer that JavaScript would round is refused', async () => {
  const session = await server.initialize();
  const call =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"who","arguments":{"n":9007199254740993}}}';
  expect(JSON.stringify((await read(await session.fetch('POST', call))).body)).toMatch(
    /Error: .*9007199254740993/,
  );
});

test('a failed start names its line', async () => {
  const files = serverWith({}, `throw new Error('No key.');`);
  const { body } = await tenant.tryDeploy(files, { slug: 'broken', runtime: 'process' });
  expect(body.detail).toMatch(/server\.ts:2:\d+: No key\./);
});

describe('berth deploy', () => {
  async function deploy(files: Files) {
    const owner = await newTenant();
    await using terminal = new Terminal(files);
    Object.assign(terminal.env, { BERTH_API_URL: owner.site.url, BERTH_TOKEN: owner.token });
    return { owner, run: await terminal.berth('deploy', '--json') };
  }

  const twoServers = (topLevel: string) => ({
    'server.js': `import { Mcp, McpResponse, McpServer, McpTool } from '@berth/mcp';
      import { execSync } from 'node:child_process';
      const { z } = require('zod/v3');
      ${topLevel}
      class SayTool extends McpTool {
        schema() { return z.object({}); }
        prepare() { return { word: 'prepared' }; }
        handle({ word }) { return McpResponse.text(String(execSync('printf ' + word))); }
      }
      class Open extends McpServer { tools = [SayTool]; }
      class Closed extends McpServer { tools = [SayTool]; }
      Mcp.web('/mcp/open', Open);
      Mcp.web('/mcp/closed', Closed).middleware([(req, res) => res.status(418).send('Closed.')]);`,
  });

  test.each([
    ['in a tool', ''],
    ['while it loads', `execSync('true');`],
  ])('makes processes of the servers of a project that starts a program %s', async (_when, topLevel) => {
    const { owner, run } = await deploy(twoServers(topLevel));
    expect(run.stderr).toContain('It will run as a process, because server.js imports node:child_process');
    expect(run.json.data).toMatchObject([
      { slug: 'open', runtime: 'process', state: 'per_caller' },
      { slug: 'closed', runtime: 'process' },
    ]);
    expect(await new Endpoint(run.json.data[0].url, owner.token).text('say')).toBe('prepared');
    expect((await new Endpoint(run.json.data[1].url, owner.token).call('say')).status).toBe(418);
  });

  test('keeps an isolate when only a dependency imports child_process', async () => {
    const { run } = await deploy({
      ...serverWith({}, `import 'helper';`),
      'node_modules/helper/index.js': `require('node:child_process');`,
    });
    expect(run.json.data).toMatchObject([{ runtime: 'isolate' }]);
  });
});

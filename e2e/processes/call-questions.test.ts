import { spawn } from 'node:child_process';
import { eventually } from '@berth/db/testing';
import { serverWith } from '../support/sources.ts';
import { Run, tenantTerminal } from '../cli/support/terminal.ts';

const ASK = `const { action, content } = await ctx.elicit('Who travels?', z.object({ name: z.string(), seats: z.number().default(1) }));`;
const TELL = `return text([action, content?.name, content?.seats]);`;

let terminal: Awaited<ReturnType<typeof tenantTerminal>>;
beforeAll(async () => {
  terminal = await tenantTerminal();
  await terminal.tenant.deploy(
    serverWith({
      book: ASK + TELL,
      greet: `${ASK} const [said, roots] = await Promise.all([ctx.sample('Greet ' + content.name), ctx.roots()]); return text([said.text, roots[0].uri]);`,
      'charter @TaskRequired()': ASK + TELL,
      'sail @TaskRequired()': `return text('sailed');`,
      'moor @TaskRequired()': `return text('moored');`,
      'sink @TaskRequired()': `throw new Error('It sank.');`,
      'drift @TaskRequired()': `yield { progress: 1, message: 'adrift' }; await sleep(30_000);`,
    }),
  );
  await terminal.berth('deploy', '--compose', 'app', '--slug', 'fleet');
});
afterAll(() => terminal[Symbol.asyncDispose]());

const call = (...args: string[]) => terminal.try('call', 'app', ...args);
const cancelled = (tool: string) =>
  eventually(async () =>
    expect((await terminal.tenant.api('GET', '/tasks?status=cancelled')).body.data).toContainEqual(
      expect.objectContaining({ tool }),
    ),
  );

test.concurrent.each([
  [['book', '--answer', 'decline'], 'decline,,\n'],
  [['greet', '--answer', '{"name":"Ada"}', '--answer', 'Hello', '--root', '/notes'], 'Hello,file:///notes\n'],
  [['charter', '--answer', 'name=Ada', '--answer', 'seats=2'], 'accept,Ada,2\n'],
])('a script answers with %j', async (args, stdout) => {
  expect(await call(...args)).toMatchObject({ code: 0, stdout });
});

test.concurrent.each([
  [['book'], 'Pass --answer'],
  [['book', '--answer', 'seats=2'], /Who travels.*name \(string\).*required property 'name'/s],
  [['sink'], 'It sank.'],
])('%j fails, and says why', async (args, cause) => {
  const { code, stderr } = await call(...args);
  expect(stderr).toMatch(cause);
  expect(code).toBe(1);
});

test.concurrent.each([
  ['app', 'sail'],
  ['fleet', 'app_moor'],
])('at %s, %s requires a task, and is called once', async (server, tool) => {
  await terminal.berth('call', server, tool);
  const statuses = async () => {
    const { data } = (await terminal.tenant.api('GET', `/traces?server=${server}&method=tools/call`)).body;
    return (data as { name: string; status: string }[])
      .filter(({ name }) => name.endsWith(tool))
      .map(({ status }) => status);
  };
  await eventually(async () => expect(await statuses()).toEqual(['ok']));
});

test.concurrent('a tool that no list shows is called as a task once its refusal says so', async () => {
  await terminal.berth('deploy', '--compose', 'app', '--slug', 'harbour', '--search');
  const args = ['call_tool', 'name=app_charter', '--answer', 'name=Ada'];
  expect((await terminal.berth('call', 'harbour', ...args)).stdout).toBe('accept,Ada,1\n');
});

test.concurrent('a task whose question gets no fitting answer is cancelled', async () => {
  expect((await call('charter', '--answer', 'seats=2')).code).toBe(1);
  await cancelled('charter');
});

test.concurrent("a task's progress is shown, and Ctrl-C cancels it", async () => {
  const run = terminal.start('berth', ['call', 'app', 'drift']);
  await run.prints('adrift');
  expect((await run.stop()).code).toBe(130);
  await cancelled('drift');
});

test.concurrent('at a terminal, a person is asked for each field until it fits', async () => {
  const { cwd, env } = terminal;
  const run = new Run(
    spawn('script', ['-qec', 'stty cols 100; berth call app book', '/dev/null'], { cwd, env }),
  );
  for (const [shown, typed] of [
    ['Enter accepts', '\r'],
    ['name (string)', '\r'],
    ['This is required', 'Ada\r'],
    ['seats (number; default 1)', '\r'],
  ] as const) {
    await run.prints(shown);
    run.child.stdin!.write(typed);
  }
  expect((await run.ended).output).toContain('accept,Ada,1');
});

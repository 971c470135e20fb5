import { eventually } from '@berth/db/testing';
import { CLIENTS } from '../support/clients.ts';
import { type Endpoint, textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { mockServer } from '../support/mock-server.ts';
import { bank, codeOf, decide, newestPending, savePolicy, toolsAt } from '../support/policies.ts';
import { withScripts } from '../support/scripts.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

let tenant: Tenant;
let server: Endpoint;

const run = (code: string) => server.call('run_code', { code });
const start = (code: string, at = server) => ExtensionTask.start(at, 'run_code', { code });

beforeAll(async () => (server = await withScripts((tenant = await newTenant()))));
afterEach(() => savePolicy(tenant, {}));

test.each(CLIENTS)(
  '%s sends one script that calls many tools, and gets only what it returns',
  async (_name, connect) => {
    await using client = await connect(server);
    expect((await client.sdk.listTools()).tools.map(({ name }) => name)).toEqual([
      'search_tools',
      'run_code',
    ]);
    const code = `
    const { orders } = await tools.app_orders();
    const large: number[] = orders.filter(({ total }) => total > 100).map(({ id }) => id);
    console.log('of', orders.length);
    return { large, both: await Promise.all([tools.app_long({}), tools['app_echo']({ large })]) };`;
    expect((await client.call('run_code', { code })).content.map(({ text }: any) => text)).toEqual([
      '{"large":[2],"both":["long","{\\"large\\":[2]}"]}',
      'It printed:\nof 2\n',
    ]);
  },
);

test('search gives signatures, as policies shape them', async () => {
  await tenant.deploy(bank(), { slug: 'bank' });
  const coded = await tenant.deploy(undefined as never, {
    slug: 'coded',
    compose: { servers: ['bank'], mode: 'code' },
  });
  await savePolicy(tenant, { tools: { query: { name: 'find-it', fixed: { database: 'x' } } } }, 'bank');
  expect(await toolsAt(coded)).toHaveLength(2);
  expect(await coded.text('search_tools', { query: 'find', limit: 1 })).toContain(
    '/** Does query @readonly */\ntools["bank_find-it"](args: {\n  sql: string;\n}): Promise<{\n  ran: string;\n}>;',
  );
});

test.each([
  ['\n\nconst = 1;', 'SyntaxError at line 3'],
  ['let a;\nlet a;', 'SyntaxError at line 2'],
  ['const a: any = null;\nreturn a.b;', 'TypeError at line 2'],
  ['await tools.app_echo({});\nawait tools.app_fail({});', /^ToolError at line 2: app_fail: .*No such order/],
  ['await tools.run_code({ code: "" });', 'There is no tool "run_code"'],
  ['return { text: tools.app_echo({}) };', 'Add `await`'],
  ['await new Promise(() => {});', 'nothing will settle'],
  ['for (let n = 0; n < 201; n++) tools.app_echo({});', 'script_calls'],
])('the failure of %j is told plainly', async (code, told) => {
  const answer = await run(code);
  expect(answer.body.result.isError).toBe(true);
  expect(textOf(answer)).toMatch(told);
});

test('a script has no network and nothing of an earlier one, and its output is cut', async () => {
  await using outside = await mockServer();
  await run(
    `globalThis.left = 1; (await import('node:http')).get('${outside.url}').on('error', () => {}); await tools.app_echo({});`,
  );
  expect(textOf(await run(`await fetch('${outside.url}');`))).toContain('no network');
  expect(textOf(await run(`return typeof left + 'x'.repeat(1e6);`))).toMatch(
    /^undefinedx{32759}\n\[Cut here/,
  );
  expect(outside.requests).toEqual([]);
});

test("each call is the caller's own, under the server's rules, and a child in the trace", async () => {
  const { id, token } = await tenant.newToken(['mcp']);
  await savePolicy(tenant, {
    tools: { orders: { hidden: true } },
    rules: [{ tools: ['echo'], then: 'deny', message: 'Never.' }],
  });
  const code = `return Promise.all(['app_who', 'app_echo', 'app_orders'].map((name) => tools[name]().catch(String)));`;
  const answer = await server.as(token).call('run_code', { code });
  expect(JSON.parse(textOf(answer))).toEqual([
    id,
    'ToolError: app_echo: Never.',
    expect.stringContaining('app_orders'),
  ]);
  await eventually(async () => {
    const { spans } = await tenant.traceOf(answer);
    const script = spans.find(({ name }) => name === 'tools/call run_code');
    expect(spans.filter(({ parent_id }) => parent_id === script?.id).map(({ name }) => name)).toContain(
      'tools/call app_who',
    );
  });
});

test('a script waits for an approval and goes on, and a client without progress waits by run_code', async () => {
  const quick = await tenant.deploy(undefined as never, {
    slug: 'quick',
    compose: { servers: ['app'], mode: 'code' },
    handoff_after_ms: 1000,
  });
  await savePolicy(tenant, { rules: [{ when: 'has(args.big)', then: 'approve' }] });
  const handle = await quick.call('run_code', {
    code: `return [await tools.app_echo({ big: 1 }), await tools.app_who()].length;`,
  });
  const task_id = handle.body.result._meta['berth/task-id'];
  expect(textOf(handle)).toContain(`Call run_code with {"task_id":"${task_id}"}`);
  const { id } = await newestPending(tenant);
  await eventually(async () =>
    expect((await new ExtensionTask(quick, task_id).send('get')).result.statusMessage).toContain(id),
  );
  await decide(tenant, id, 'approve');
  await eventually(async () => expect(await quick.text('run_code', { task_id })).toBe('2'));
});

test('cancelling a script reaches its direct calls, its tasks and its approvals', async () => {
  await using held = await gate();
  await savePolicy(tenant, { rules: [{ tools: ['echo'], then: 'approve' }] });
  const input = `{ url: '${held.url}' }`;
  const task = await start(
    `await Promise.all([tools.app_send(${input}), tools.app_long(${input}), tools.app_echo()]);`,
  );
  await held.reached(2);
  await newestPending(tenant);
  await task.send('cancel');
  await eventually(async () => {
    const { data } = (await tenant.api('GET', '/tasks?limit=3')).body;
    expect(data.map(({ status }: any) => status)).toEqual(['cancelled', 'cancelled', 'cancelled']);
    const { spans } = (await tenant.api('GET', `/traces/${data[2].trace_id}`)).body;
    expect(spans.find(({ name }: any) => name === 'tools/call send').attributes['error.type']).toBe(
      'cancelled',
    );
  });
  expect((await tenant.api('POST', `/tasks/${task.id}/retry`, {})).body.detail).toContain(
    'A script cannot be retried',
  );
});

test('a script stops when its caller loses access', async () => {
  await using held = await gate();
  const { id, token } = await tenant.newToken(['mcp']);
  const task = await start(
    `for (;;) await tools.app_send({ url: '${held.url}' }).catch(() => {});`,
    server.as(token),
  );
  await held.reached();
  await tenant.api('DELETE', `/tokens/${id}`);
  held.open();
  await eventually(async () =>
    expect((await tenant.api('GET', `/tasks/${task.id}`)).body.output).toContain('access has ended'),
  );
  expect(held.requests).toHaveLength(1);
});

test('a large integer passes through a script with every digit', async () => {
  await using upstream = await mockServer((request, response) =>
    response
      .setHeader('content-type', 'application/json')
      .end(request.url === '/ids' ? '{"id":9007199254740993}' : JSON.stringify({ url: request.url })),
  );
  const id = { name: 'id', in: 'query', schema: { type: 'integer' } };
  const paths = { '/ids': { get: { operationId: 'ids', parameters: [id], responses: {} } } };
  const document = {
    openapi: '3.1.0',
    info: { title: 'Ids', version: '1' },
    servers: [{ url: upstream.url }],
    paths,
  };
  await tenant.deploy(undefined as never, { slug: 'api', openapi: { document } });
  const ids = await tenant.deploy(undefined as never, {
    slug: 'ids',
    compose: { servers: ['api'], mode: 'code' },
  });
  const answer = await ids.call('run_code', {
    code: 'return tools.api_ids(JSON.parse(await tools.api_ids()));',
  });
  expect(codeOf(answer)).toBeUndefined();
  expect(textOf(answer)).toContain('id=9007199254740993');
});

import { eventually } from '@berth/db/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { CLIENTS } from '../support/clients.ts';
import { type Endpoint, textOf } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { eventsOf } from '../support/http.ts';
import { serverWith } from '../support/sources.ts';
import { declaring, ELICITS, ExtensionTask, KNOWS_TASKS, newestTask } from '../support/tasks.ts';
import { deployed, type Tenant } from '../support/tenant.ts';

const SERVER = serverWith({
  echo: `return text('echo');`,
  slow: `yield { progress: 1, total: 2, message: 'Fetching' }; await fetch(input.url, { signal: ctx.signal }); yield { progress: 2, total: 2 }; return text('done');`,
  'ask @LongRunning()': `return text((await ctx.elicit('Who?', z.object({ name: z.string() }))).content.name);`,
  'fail @LongRunning()': `return McpResponse.error('no');`,
  'spin @LongRunning()': 'for (;;);',
  'required @TaskRequired()': `return text('required');`,
});

let tenant: Tenant;
let server: Endpoint;
let stranger: Endpoint;
beforeAll(async () => {
  ({ tenant, server } = await deployed(SERVER, { limits: { cpu_ms: 200 } }));
  stranger = server.as((await tenant.newToken(['mcp'])).token);
});

describe('the Tasks extension', () => {
  test('pushes each change with its progress, and then the result', async () => {
    await using outside = await gate();
    const task = await ExtensionTask.start(server, 'slow', { url: outside.url });
    await eventually(async () => expect((await task.send('get')).result.statusMessage).toBe('1/2: Fetching'));
    const events = eventsOf(
      await server.open(
        'subscriptions/listen',
        { notifications: { taskIds: [task.id, 'other'] } },
        declaring(KNOWS_TASKS),
      ),
    );
    expect((await events.next()).value.params.notifications).toEqual({ taskIds: [task.id] });
    expect((await events.next()).value).toMatchObject({
      method: 'notifications/tasks',
      params: { taskId: task.id, status: 'working' },
    });
    outside.open();
    let last: any;
    for await ({ params: last } of events) if (last.status !== 'working') break;
    expect(last).toMatchObject({ status: 'completed', result: { content: [{ text: 'done' }] } });
  });

  test('pushes every result, however large the one before it', async () => {
    const own = await deployed(serverWith({ 'large @LongRunning()': `return text('x'.repeat(5_000_000));` }));
    const tasks = await Promise.all([1, 2, 3, 4].map(() => ExtensionTask.start(own.server, 'large')));
    for (const task of tasks) await task.reaches('completed');
    const unheard = new Set(tasks.map(({ id }) => id));
    const response = await own.server.open(
      'subscriptions/listen',
      { notifications: { taskIds: [...unheard] } },
      declaring(KNOWS_TASKS),
    );
    for await (const { params } of eventsOf(response))
      if (unheard.delete(params.taskId) && unheard.size === 0) break;
    expect(unheard.size).toBe(0);
  });

  test("does not find another caller's task, to read, cancel or hear of", async () => {
    const task = await ExtensionTask.start(server, 'ask');
    const borrowed = new ExtensionTask(stranger, task.id);
    for (const method of ['get', 'update', 'cancel'] as const)
      expect((await borrowed.send(method)).error.code).toBe(-32_602);
    const events = eventsOf(
      await stranger.open(
        'subscriptions/listen',
        { notifications: { taskIds: [task.id] } },
        declaring(KNOWS_TASKS),
      ),
    );
    expect((await events.next()).value.params.notifications.taskIds).toEqual([]);
    await events.return(undefined);
    expect(await stranger.text('wait_for_task', { task_id: task.id, cancel: true })).toContain(
      'no such task',
    );
    await task.reaches('input_required');
    await task.send('cancel');
  });

  test('reports a limit as a failed task that names it', async () => {
    const { error } = await (await ExtensionTask.start(server, 'spin')).reaches('failed');
    expect(error).toMatchObject({ data: { code: 'cpu_limit' }, message: expect.stringContaining('200 ms') });
  });
});

describe('2025-11-25 tasks', () => {
  test('serve the official client, with a question on the way', async () => {
    const client = new Client({ name: 'e2e', version: '1' }, { capabilities: ELICITS });
    client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { name: 'Ada' } }));
    await client.connect(
      new StreamableHTTPClientTransport(new URL(server.url), {
        requestInit: { headers: { authorization: `Bearer ${server.token}` } },
      }),
    );
    const { tools } = await client.listTools();
    expect(tools.map(({ execution }) => execution?.taskSupport)).toEqual([
      undefined,
      'optional',
      'optional',
      'optional',
      'optional',
      'required',
      undefined,
    ]);
    const messages = await Array.fromAsync(client.experimental.tasks.callToolStream({ name: 'ask' }));
    await client.close();
    expect([messages[0], messages.at(-1)]).toMatchObject([
      { type: 'taskCreated' },
      { type: 'result', result: { content: [{ text: 'Ada' }] } },
    ]);
  });

  test("send progress under the call's token, and their status, on the session's stream", async () => {
    await using outside = await gate();
    const session = await server.initialize();
    const events = eventsOf(await session.fetch('GET'));
    const { task } = (
      await session.send(
        'tools/call',
        { name: 'slow', arguments: { url: outside.url }, task: {} },
        { meta: { progressToken: 7 } },
      )
    ).body.result;
    expect(task).toMatchObject({ status: 'working', ttl: expect.any(Number), pollInterval: 1000 });
    const result = session.send('tasks/result', { taskId: task.taskId });
    outside.open();
    const seen = [];
    for await (const { params } of events) if (seen.push(params) === 3) break;
    expect(seen).toMatchObject([
      { progressToken: 7, progress: 1 },
      { progressToken: 7, progress: 2 },
      { taskId: task.taskId, status: 'completed' },
    ]);
    expect((await result).body.result).toMatchObject({
      content: [{ text: 'done' }],
      _meta: { 'io.modelcontextprotocol/related-task': { taskId: task.taskId } },
    });
  });

  test('are listed for their caller, fail with their tool, and are cancelled once', async () => {
    const session = await stranger.initialize('2025-11-25', ELICITS);
    const start = async (name: string) => ({
      taskId: (await session.send('tools/call', { name, task: {} })).body.result.task.taskId,
    });
    const failing = await start('fail');
    expect((await session.send('tasks/result', failing)).body.result.isError).toBe(true);
    const asking = await start('ask');
    expect((await session.send('tasks/cancel', asking)).body.result.status).toBe('cancelled');
    expect((await session.send('tasks/cancel', asking)).body.error.code).toBe(-32_602);
    expect((await session.send('tasks/list')).body.result.tasks).toMatchObject([
      { ...asking, status: 'cancelled' },
      { ...failing, status: 'failed' },
    ]);
  });

  test('give their result in the shape that the tool is listed with', async () => {
    const source = `import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'; import { z } from 'zod';
      export default createMcpHandler(() => {
        const server = new McpServer({ name: 'lists', version: '1' });
        server.registerTool('list', { outputSchema: z.array(z.number()) }, () => ({ content: [], structuredContent: [1] }));
        return server;
      }, { legacy: 'reject' });`;
    const own = await deployed({ 'server.ts': source }, { long_running: ['list'] });
    const session = await own.server.initialize();
    const { taskId } = (await session.send('tools/call', { name: 'list', task: {} })).body.result.task;
    expect((await session.send('tasks/result', { taskId })).body.result.structuredContent).toEqual({
      result: [1],
    });
  });

  test('are refused for a direct tool, required by one that says so, and unknown to older sessions', async () => {
    const session = await server.initialize();
    expect((await session.send('tools/call', { name: 'echo', task: {} })).body.error.code).toBe(-32_601);
    expect((await session.send('tools/call', { name: 'required' })).body.error.code).toBe(-32_601);
    const older = await server.initialize('2025-06-18');
    expect(older.greeting.capabilities.tasks).toBeUndefined();
    expect((await older.send('tools/call', { name: 'fail', task: {} })).body.result.isError).toBe(true);
  });
});

test('a tool that requires Tasks can be tried from the console', async () => {
  const { body } = await tenant.api('POST', '/servers/app/calls', {
    method: 'tools/call',
    params: { name: 'required' },
  });
  expect(JSON.stringify(body)).toMatch(/text\W+required/);
});

describe('a handle', () => {
  const TYPED = {
    'server.ts': `import { LongRunning, McpResponse, McpServer, McpTool } from '@berth/mcp'; import { z } from 'zod';
      @LongRunning() class SumTool extends McpTool {
        schema() { return z.object({ url: z.string() }); }
        outputSchema(): any { return z.object({ sum: z.number() }); }
        async handle({ url }: any) { await fetch(url); return McpResponse.json({ sum: 3 }); }
      }
      class EitherTool extends SumTool { outputSchema() { return z.union([z.object({ sum: z.number() }), z.object({ why: z.string() })]); } }
      export default class Typed extends McpServer { protected tools = [SumTool, EitherTool]; }`,
  };
  const idIn = (result: any) =>
    /Call wait_for_task with \{"task_id":"(.+?)"\}/.exec(result.content[0].text)![1]!;
  let typed: Endpoint;
  beforeAll(async () => void (typed = (await deployed(TYPED, { handoff_after_ms: 100 })).server));

  test.each(CLIENTS)('passes the output check of %s, and leads to the result', async (_name, connect) => {
    await using outside = await gate();
    await using client = await connect(typed);
    expect((await client.sdk.listTools()).tools.map(({ name }) => name)).toEqual([
      'sum',
      'either',
      'wait_for_task',
    ]);
    const handle = await client.call('sum', { url: outside.url });
    expect([handle.isError, handle.structuredContent.pending_task.task_id]).toEqual([
      undefined,
      idIn(handle),
    ]);
    const other = await client.call('either', { url: outside.url });
    const input = { task_id: idIn(handle) };
    expect(idIn(await client.call('wait_for_task', input))).toBe(input.task_id);
    outside.open();
    for (const task_id of [input.task_id, idIn(other)])
      await eventually(async () =>
        expect((await client.call('wait_for_task', { task_id })).structuredContent).toEqual({ sum: 3 }),
      );
    expect(outside.requests).toHaveLength(2);
  });

  test('is given to a call with a progress token only if the server says so', async () => {
    await using outside = await gate();
    const own = await deployed(SERVER, { handoff_after_ms: 1 });
    const call = () => own.server.call('slow', { url: outside.url }, { meta: { progressToken: 1 } });
    const held = call();
    await outside.reached();
    await own.tenant.deploy(SERVER, { handoff_after_ms: 1, handoff: 'always' });
    const task_id = idIn((await call()).body.result);
    expect(await own.server.text('wait_for_task', { task_id, cancel: true })).toContain('was cancelled');
    expect((await newestTask(own.tenant, 'cancelled')).id).toBe(task_id);
    outside.open();
    expect(textOf(await held)).toBe('done');
  });

  test('can be waited on and walked away from, and still works after the long tool is gone', async () => {
    await using outside = await gate();
    const own = await deployed(SERVER);
    const { id } = await ExtensionTask.start(own.server, 'slow', { url: outside.url });
    await outside.reached();
    const waiting = eventsOf(
      await own.server.open(
        'tools/call',
        { name: 'wait_for_task', arguments: { task_id: id } },
        { meta: { progressToken: 1 } },
      ),
    );
    expect((await waiting.next()).value.params.message).toBe('Fetching');
    await waiting.return(undefined);
    await own.tenant.deploy(serverWith({ echo: `return text('');` }));
    expect((await own.server.send('tools/list')).body.result.tools).toHaveLength(1);
    outside.open();
    expect(await own.server.text('wait_for_task', { task_id: id })).toBe('done');
  });

  test('is given to a client that takes only JSON, whose progress token is of no use', async () => {
    await using outside = await gate();
    const options = { meta: { progressToken: 1 }, headers: { accept: 'application/json' } };
    expect((await typed.call('sum', { url: outside.url }, options)).body.result._meta).toHaveProperty(
      'berth/task-id',
    );
    outside.open();
  });

  test("puts a task's question only to a client that can be asked", async () => {
    const task = await ExtensionTask.start(server, 'ask');
    const wait = async (capabilities: object) =>
      (await server.call('wait_for_task', { task_id: task.id }, declaring(capabilities))).body;
    expect((await wait({})).error.code).toBe(-32_021);
    expect((await wait(ELICITS)).result.resultType).toBe('input_required');
    await task.send('cancel');
  });

  test("gives way to a server's own wait_for_task", async () => {
    const own = await deployed(serverWith({ 'wait_for_task @LongRunning()': `return text('own');` }));
    expect((await own.server.send('tools/list')).body.result.tools.map(({ name }: any) => name)).toEqual([
      'wait_for_task',
      'berth_wait_for_task',
    ]);
    expect(await own.server.text('wait_for_task')).toBe('own');
  });
});

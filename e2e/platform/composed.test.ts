import { eventually } from '@berth/db/testing';
import { CLIENTS } from '../support/clients.ts';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { eventsOf } from '../support/http.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { accept, declaring, ELICITS, ExtensionTask } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const NOTES = {
  'server.ts': `import { Mcp, McpPrompt, McpResource, McpResponse, McpServer, McpTool, Scopes } from '@berth/mcp';
    import { z } from 'zod';
    class ReadTool extends McpTool { schema() { return z.object({}); } handle() { return McpResponse.text('read'); } }
    @Scopes('notes:write') class WipeTool extends ReadTool {}
    class NoteResource extends McpResource { uri() { return 'notes://{title}'; } complete() { return ['first']; } handle({ title }) { return title; } }
    class DraftResource extends McpResource { uri() { return 'notes://{title}/draft'; } handle() { return 'draft'; } }
    class SumPrompt extends McpPrompt { handle() { return [{ role: 'user', content: 'Sum up.' }]; } }
    class Notes extends McpServer { tools = [ReadTool, WipeTool]; resources = [NoteResource, DraftResource]; prompts = [SumPrompt]; }
    Mcp.web('/notes', Notes).oauth2({ scopes: ['notes:read'] })
      .middleware([(req, res, next) => req.headers['x-banned'] ? res.status(403).json({ message: 'Banned.' }) : next()]);`,
};
const WORK = serverWith({
  echo: 'return text(input.text);',
  hidden: 'return text(1);',
  long: `yield { progress: 1 }; await sleep(input.ms ?? 0); return text('done');`,
  ask: `return text((await ctx.elicit('Who?', z.object({ name: z.string() }))).content.name);`,
});
const MEMBERS = [
  { slug: 'notes', resources: ['notes://{title}'] },
  { slug: 'work', tools: ['echo', 'long', 'ask'], prefix: '' },
];

let tenant: Tenant;
let all: Endpoint;

const tryCompose = (owner: Tenant, slug: string, compose: object, more: object = {}) =>
  owner.api('POST', '/servers', { slug, compose, ...more });

async function composed(owner: Tenant, slug: string, compose: object, more?: object): Promise<Endpoint> {
  const { status, body } = await tryCompose(owner, slug, compose, more);
  if (status !== 201) throw new Error(JSON.stringify(body));
  return new Endpoint(body.url, owner.token);
}

const toolsOf = async (server: Endpoint, headers?: Record<string, string>) =>
  (await server.send('tools/list', {}, { headers })).body.result.tools.map(({ name }: any) => name);

beforeAll(async () => {
  tenant = await newTenant();
  await tenant.deploy(NOTES, { slug: 'notes' });
  await tenant.deploy(WORK, { slug: 'work' });
  all = await composed(tenant, 'all', { servers: MEMBERS });
});

test.each(CLIENTS)('%s gets what was chosen of each member, with progress', async (_name, connect) => {
  await using client = await connect(all);
  const { sdk } = client;
  expect((await sdk.listTools()).tools.map(({ name }) => name)).toEqual([
    'notes_read',
    'notes_wipe',
    'echo',
    'long',
    'ask',
    'wait_for_task',
  ]);
  const progress: unknown[] = [];
  const long = await client.call('long', { ms: 100 }, { onprogress: (each) => progress.push(each) });
  expect([long.content[0].text, progress.length]).toEqual(['done', 1]);
  expect((await client.call('notes_read')).content[0].text).toBe('read');
  expect((await sdk.getPrompt({ name: 'notes_sum' })).messages).toHaveLength(1);
  expect((await sdk.readResource({ uri: 'notes://one' })).contents).toMatchObject([{ text: 'one' }]);
  const ref = { type: 'ref/resource', uri: 'notes://{title}' } as const;
  expect((await sdk.complete({ ref, argument: { name: 'title', value: '' } })).completion.values).toEqual([
    'first',
  ]);
  await expect(client.call('hidden')).rejects.toThrow('Unknown tool');
  await expect(sdk.readResource({ uri: 'notes://one/draft' })).rejects.toThrow('not found');
});

test("a member's scopes and middleware hold, for its list as for its calls", async () => {
  const holding = async (...scopes: string[]) =>
    all.as((await tenant.newToken(['mcp', ...scopes], { server: 'all' })).token);
  const [plain, reader] = [await holding(), await holding('notes:read')];
  const statusOf = async (server: Endpoint, tool: string, headers?: Record<string, string>) =>
    (await server.call(tool, {}, { headers })).status;
  const banned = { 'x-banned': 'yes' };
  expect([await toolsOf(plain), await toolsOf(reader, banned)].flat()).not.toContain('notes_read');
  expect([
    await statusOf(plain, 'notes_read'),
    await statusOf(reader, 'notes_read', banned),
    await statusOf(reader, 'notes_read'),
  ]).toEqual([403, 403, 200]);
  expect((await reader.call('notes_wipe')).headers.get('www-authenticate')).toMatch(
    /insufficient_scope.*notes:write/,
  );

  const open = (await composed(tenant, 'open', { servers: ['work'] }, { auth: 'none' })).as(undefined);
  expect([await toolsOf(open), await statusOf(open, 'work_echo')]).toEqual([[], 401]);
});

test("tasks and questions pass through, and the member's call is in the same trace", async () => {
  expect(await (await ExtensionTask.start(all, 'long')).text()).toBe('done');
  const asked = await all.call('ask', {}, declaring(ELICITS));
  const { requestState, inputRequests } = asked.body.result;
  const inputResponses = { [Object.keys(inputRequests)[0]!]: accept({ name: 'Ada' }) };
  const answered = await all.send(
    'tools/call',
    { name: 'ask', arguments: {}, requestState, inputResponses },
    declaring(ELICITS),
  );
  expect(textOf(answered)).toBe('Ada');
  await eventually(async () => {
    const { server, spans } = await tenant.traceOf(answered);
    expect([server, spans.map(({ attributes }) => attributes['berth.server'])]).toEqual([
      'all',
      expect.arrayContaining(['work']),
    ]);
  });
});

test('in the mode search, a thousand tools cost a few hundred tokens, and each can be found and called', async () => {
  const many = `import { McpResponse, McpServer, McpTool } from '@berth/mcp'; import { z } from 'zod';
    const tool = (name, description) => class extends McpTool {
      name() { return name; } description() { return description; }
      schema() { return z.object({ id: z.string() }); } handle({ id }) { return McpResponse.text(name + id); } };
    export default class extends McpServer { tools = [
      ...Array.from({ length: 999 }, (_, n) => tool('get_thing_' + n, 'Gets an order or another thing.')),
      tool('refundOrder', 'Gives a customer the money back.')]; }`;
  await tenant.deploy({ 'server.ts': many }, { slug: 'many' });
  const compose = { servers: ['many', 'notes', 'work'], mode: 'search' };
  const { url, report } = (await tryCompose(tenant, 'search', compose, { handoff_after_ms: 50 })).body;
  const server = new Endpoint(url, (await tenant.newToken(['mcp'])).token);
  expect([await toolsOf(server), report.tokens.now < 300]).toEqual([['search_tools', 'call_tool'], true]);

  const found = async (query: string) =>
    (await server.call('search_tools', { query })).body.result.structuredContent.tools;
  expect((await found('refunding orders'))[0]).toMatchObject({
    name: 'many_refundOrder',
    inputSchema: { required: ['id'] },
  });
  expect(await found('notes')).toEqual([]);
  expect(await server.text('call_tool', { name: 'many_refundOrder', arguments: { id: '7' } })).toBe(
    'refundOrder7',
  );
  expect((await server.call('call_tool', { name: 'notes_read' })).status).toBe(403);
  const handle = await server.call('call_tool', { name: 'work_long', arguments: { ms: 300 } });
  const wait = { name: 'wait_for_task', arguments: { task_id: handle.body.result._meta['berth/task-id'] } };
  await eventually(async () => expect(await server.text('call_tool', wait)).toBe('done'));
});

test("it follows its members' deploys and deletions, and tells its clients", async () => {
  const owner = await newTenant();
  await owner.deploy(ECHO);
  const server = await composed(owner, 'all', { servers: ['app'] });
  const events = eventsOf(
    await server.open('subscriptions/listen', { notifications: { toolsListChanged: true } }),
  );
  await events.next();
  await owner.deploy(serverWith({ next: 'return text(2);' }));
  expect((await events.next()).value.method).toBe('notifications/tools/list_changed');
  await events.return(undefined);
  expect(await server.text('app_next')).toBe('2');
  await owner.api('DELETE', '/servers/app');
  expect(await toolsOf(server)).toEqual([]);
});

test.each([
  [{ servers: ['nowhere'] }, 'has no server "nowhere"'],
  [{ servers: ['all'] }, 'is composed itself'],
  [{ servers: [{ slug: 'work', tools: ['ehco'] }] }, 'has no tool "ehco". It has: echo'],
  [{ servers: ['work', 'work'] }, 'offers the tool "work_echo" too'],
])('a deploy of %j is refused with the cause', async (compose, cause) => {
  const { status, body } = await tryCompose(tenant, 'bad', compose);
  expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
});

test('a deploy that makes a member composed names the servers that lose it', async () => {
  const { body } = await tryCompose(tenant, 'work', { servers: ['notes'] }, { dry_run: true });
  expect(body.warnings).toContainEqual(expect.stringContaining('"all" will offer nothing of "work"'));
});

test("another tenant's server of that name is no member", async () => {
  expect((await tryCompose(await newTenant(), 'all', { servers: ['work'] })).status).toBe(400);
});

test("a name that a member's later deploy shares with another member is refused, and goes to neither", async () => {
  const tenant = await newTenant();
  await tenant.deploy(serverWith({ other: `return text('');` }), { slug: 'first' });
  await tenant.deploy(serverWith({ save: `return text('second');` }), { slug: 'second' });
  const compose = { servers: ['first', 'second'].map((slug) => ({ slug, prefix: '' })) };
  const composed = await tenant.deploy(undefined as never, { slug: 'both', compose });
  await tenant.deploy(serverWith({ save: `return text('first');` }), { slug: 'first' });
  expect((await composed.call('save')).body.error.message).toContain(
    'Both "first" and "second" now offer save',
  );
});

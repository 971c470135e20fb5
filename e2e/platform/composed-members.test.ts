import { eventually } from '@berth/db/testing';
import { remoteWithResources } from '../support/changing-server.ts';
import type { Endpoint } from '../support/endpoint.ts';
import { eventsOf } from '../support/http.ts';
import { ERAS } from '../support/sdk-clients.ts';
import { serverWith } from '../support/sources.ts';
import { declaring } from '../support/tasks.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const APPS = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } };
const GROWING = {
  'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    const server = new McpServer({ name: 'growing', version: '1' });
    const text = (text) => ({ content: [{ type: 'text', text }] });
    server.registerTool(process.env.GROW, {}, () => {
      server.registerTool(process.env.GROW + '.leaf', {}, () => text(process.env.GROW));
      return text('grown');
    });
    export default server;`,
};
const GUARDED = {
  'server.ts': `import { Instructions, Mcp, McpServer } from '@berth/mcp';
    @Instructions('The vault is behind the painting.') class Vault extends McpServer {}
    Mcp.web('/vault', Vault).oauth2({ scopes: ['vault'] });`,
};

type Remote = Awaited<ReturnType<typeof remoteWithResources>>;
let tenant: Tenant;
let [first, second]: Remote[] & { 0: Remote; 1: Remote } = [] as never;
let all: Endpoint;

const compose = (slug: string, servers: unknown[], more = {}) =>
  tenant.deploy(undefined as never, { slug, compose: { servers, ...more } });
const tryCompose = async (servers: unknown[]) =>
  (await tenant.api('POST', '/servers', { slug: 'tried', compose: { servers } })).body;

async function read(uri: string, at = all): Promise<string> {
  const { result, error } = (await at.send('resources/read', { uri })).body;
  return result?.contents[0].text ?? error.message;
}

beforeAll(async () => {
  [tenant, first, second] = await Promise.all([
    newTenant(),
    remoteWithResources('first'),
    remoteWithResources('second', true),
  ]);
  for (const [slug, { url }] of Object.entries({ first, second }))
    await tenant.deploy(undefined as never, { slug, remote: { url } });
  all = await compose('all', ['first', 'second'], { instructions: 'Be brief.' });
});
afterAll(() => Promise.all([first, second].map((remote) => remote[Symbol.asyncDispose]())));

describe('a resource that no manifest has', () => {
  test('is read from the member that linked to it, and no other is asked', async () => {
    first.held.add('file:///report');
    await all.call('second_link', { uri: 'file:///report' });
    expect(await read('file:///report')).toBe('second');
    expect(first.asked).not.toContain('file:///report');
  });

  test('is read from the member that lists it now, and no other is asked', async () => {
    second.listed.add('note://later');
    expect(await read('note://later')).toBe('second');
    expect(first.asked).not.toContain('note://later');
  });

  test('is looked for in every member, unless two differ', async () => {
    second.held.add('note://unlisted').add('note://both');
    first.held.add('note://both');
    expect(await read('note://unlisted')).toBe('second');
    expect(await read('note://both')).toContain('Both "first" and "second"');
    expect(await read('note://nowhere')).toBe('Resource not found');
  });

  test('stays out of reach if it was not chosen', async () => {
    const narrow = await compose('narrow', [{ slug: 'second', resources: [] }]);
    await narrow.call('second_link', { uri: 'file:///private' });
    expect(await read('file:///private', narrow)).toBe('Resource not found');
    expect(await read(second.view, narrow)).toBe('second');
  });
});

describe('an MCP App', () => {
  const names = async (options?: object) =>
    (await all.send('tools/list', {}, options)).body.result.tools.map(({ name }: any) => name);

  test('is advertised', async () => {
    const { capabilities } = (await all.send('server/discover')).body.result;
    expect(capabilities.extensions).toHaveProperty(['io.modelcontextprotocol/ui']);
  });

  test('calls its tools without the prefix, and only a client that shows apps has those names listed', async () => {
    expect(await all.text('refresh')).toBe('second refresh');
    expect(await names()).toEqual(['first_link', 'second_link', 'second_show', 'second_refresh']);
    const { tools } = (await all.send('tools/list', {}, declaring(APPS))).body.result;
    expect(tools.slice(4)).toMatchObject(
      ['link', 'show', 'refresh'].map((name) => ({ name, _meta: { ui: { visibility: ['app'] } } })),
    );
  });

  test('reaches no tool that was not chosen, and the deploy says so', async () => {
    const servers = [{ slug: 'second', tools: ['show'] }];
    expect((await tryCompose(servers)).warnings.join()).toContain('not chosen: refresh');
    expect((await (await compose('few', servers)).call('refresh')).body.error.message).toContain(
      'Unknown tool',
    );
  });

  test("is not composed with a member that would get the app's calls", async () => {
    await tenant.deploy(serverWith({ refresh: `return text('');` }), { slug: 'plain' });
    expect((await tryCompose([{ slug: 'plain', prefix: '' }, 'second'])).detail).toContain(
      'Its views call the tool "refresh"',
    );
    expect((await tryCompose([{ slug: 'first', prefix: '' }, 'second'])).warnings.join()).toContain(
      'has them too: link',
    );
  });

  test('keeps its own tools from a model that searches', async () => {
    const searched = await compose('searched', ['second'], { mode: 'search' });
    const { tools } = (await searched.call('search_tools', { query: 'second' })).body.result
      .structuredContent;
    expect(tools.map(({ name }: any) => name).toSorted()).toEqual(['second_link', 'second_show']);
    expect(await searched.text('call_tool', { name: 'second_refresh' })).toContain('There is no tool');
  });
});

test.each(ERAS)(
  "a client of %s gets the members' instructions, and hears of their resources",
  async (name, connect) => {
    await using client = await connect(all);
    expect(client.sdk.getInstructions()).toMatch(
      /^Be brief.\n\n## first\n.*first_.\n\nAsk first nicely.\n\n## second/,
    );
    const uri = `note://watched/${encodeURIComponent(name)}`;
    second.listed.add(uri);
    await client.sdk.listResources();
    await client.watch(uri);
    await eventually(async () => {
      await second.subscribers.get(uri)!.sendResourceUpdated({ uri });
      expect(JSON.stringify(client.heard)).toContain(uri);
    });
    expect(first.subscribers.has(uri)).toBe(false);
  },
);

test('a caller who may not use a member does not get its instructions', async () => {
  await tenant.deploy(GUARDED, { slug: 'vault' });
  const guarded = await compose('guarded', ['first', 'vault']);
  const instructionsFor = async (...scopes: string[]) =>
    (await guarded.as((await tenant.newToken(['mcp', ...scopes])).token).send('server/discover')).body.result
      .instructions;
  expect(await instructionsFor()).not.toContain('painting');
  expect(await instructionsFor('vault')).toContain('painting');
});

test('a tool that a member adds is announced, listed and called, also without a prefix', async () => {
  for (const slug of ['oak', 'elm']) await tenant.deploy(GROWING, { slug, vars: { GROW: slug } });
  const wood = await compose(
    'wood',
    ['oak', 'elm'].map((slug) => ({ slug, prefix: '' })),
  );
  const events = eventsOf(
    await wood.open('subscriptions/listen', { notifications: { toolsListChanged: true } }),
  );
  await events.next();
  await wood.call('elm');
  expect((await events.next()).value.method).toBe('notifications/tools/list_changed');
  await events.return(undefined);
  const { name } = (await wood.send('tools/list')).body.result.tools.at(-1);
  expect(await wood.text(name)).toBe('elm');
});

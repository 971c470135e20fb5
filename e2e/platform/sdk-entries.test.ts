import { deployed, newTenant } from '../support/tenant.ts';

const SDK = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'; const make = () => new McpServer({ name: 'a', version: '1' });`;

test.each([
  [
    'exports two servers',
    'export const a = make(), b = make();',
    /several servers: a, b\. .*export default a/,
  ],
  [
    'has a factory that throws',
    `export default () => {\nthrow new Error('no key'); };`,
    /server\.ts:3:\d+: no key/,
  ],
  [
    'has a factory with parameters',
    'export default (config) => make();',
    /makes a server, but needs arguments/,
  ],
  [
    'throws soon after it has connected',
    `await make().connect(new StdioServerTransport()); await new Promise((done) => setTimeout(done, 300));\nthrow new Error('too late');`,
    /server\.ts:3:\d+: too late/,
  ],
])('an entry that %s is refused with the reason', async (_what, source, reason) => {
  const { status, body } = await (await newTenant()).tryDeploy({ 'server.ts': `${SDK}\n${source}` });
  expect([status, body.detail]).toEqual([400, expect.stringMatching(reason)]);
});

test.each(['await main();', 'main();'])('a later failure of `%s` is in one trace', async (start) => {
  const { server, tenant } = await deployed({
    'server.ts': `${SDK} const server = make(), released = Promise.withResolvers();
      server.registerTool('release', {}, async () => (released.resolve(), await new Promise((done) => setTimeout(done, 20)), { content: [] }));
      async function main() { await server.connect(new StdioServerTransport()); await released.promise; throw new Error('too late'); }
      ${start}`,
  });
  const nextTrace = async () => JSON.stringify(await tenant.traceOf(await server.call('release')));
  expect(await nextTrace()).toMatch(/failed after it had connected.*too late.*server\.ts:3/);
  expect(await nextTrace()).not.toContain('too late');
});

test('an input schema that leaves out its type is given one', async () => {
  const { server } = await deployed({
    'server.ts': `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
      import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
      export const server = new Server({ name: 'a', version: '1' }, { capabilities: { tools: {} } });
      server.setRequestHandler(ListToolsRequestSchema, () => ({
        tools: [{ name: 'a', inputSchema: {} }, { name: 'b' }, { name: 'c', inputSchema: { required: ['x'] } }],
      }));`,
  });
  const { tools } = (await server.send('tools/list')).body.result;
  expect(tools.map(({ inputSchema }: any) => inputSchema)).toEqual([
    { type: 'object' },
    { type: 'object' },
    { type: 'object', required: ['x'] },
  ]);
});

test('code that is given no files still has the working directory of the others', async () => {
  const { server } = await deployed({
    'server.ts': `${SDK} const server = make(); export default server;
      server.registerTool('where', {}, () => ({ content: [{ type: 'text', text: process[atob('Y3dk')]() + ' ' + process.argv[1] }] }));`,
  });
  const [folder, entry] = (await server.text('where')).split(' ');
  expect(entry).toBe(`${folder}/server.ts`);
});

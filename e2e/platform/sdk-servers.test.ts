import { eventually } from '@berth/db/testing';
import { textOf } from '../support/endpoint.ts';
import { eventsOf } from '../support/http.ts';
import { SDK_STYLES, sdkServer } from '../support/sdk-sources.ts';
import { serverWith } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';

const PROGRESS = { meta: { progressToken: 'same' } };
const refusalOf = async (source: string) => {
  const { status, body } = await (await newTenant()).tryDeploy({ 'server.ts': source });
  expect(status).toBe(400);
  return body.detail as string;
};

test.each(SDK_STYLES)('a server written with SDK %s is served whole', async (style) => {
  const { server, tenant } = await deployed(sdkServer(style));
  expect((await server.initialize()).greeting.serverInfo).toEqual({ name: 'sample', version: '1.2.3' });
  const echo = await server.call('echo', { text: 'żółć\n' });
  expect(textOf(echo)).toBe('żółć\n');
  expect(JSON.stringify(await tenant.traceOf(echo))).toContain('echoing żółć');
  expect((await server.send('resources/read', { uri: 'note://a' })).body.result.contents[0].text).toBe(
    'a note',
  );
  expect((await server.send('prompts/get', { name: 'greet' })).body.result.messages[0].content.text).toBe(
    'hello',
  );

  // Two callers choose the same request id and the same progress token.
  for (const [text, answer] of ['a', 'b'].map(
    (text) => [text, server.call('steps', { text }, PROGRESS)] as const,
  )) {
    expect((await answer).events.slice(0, -1).map(({ params }) => params)).toEqual(
      [1, 2].map((progress) => ({ progressToken: 'same', progress, message: text })),
    );
  }

  const leaving = new AbortController();
  await eventsOf(
    await server.open('tools/call', { name: 'wait' }, { ...PROGRESS, signal: leaving.signal }),
  ).next();
  leaving.abort();
  await eventually(async () => expect(await server.text('cancelled')).toBe('1'));
});

test('a tool that is added at run time is announced, listed and called', async () => {
  const { server } = await deployed(sdkServer());
  const session = await server.initialize();
  const events = eventsOf(await session.fetch('GET'));
  await server.call('grow');
  expect((await events.next()).value.method).toBe('notifications/tools/list_changed');
  await events.return(undefined);
  expect((await server.send('tools/list')).body.result.tools.at(-1).name).toBe('grown');
  expect(await server.text('grown')).toBe('new');
});

test('a server that exits fails that call, and is started again for the next', async () => {
  const { server } = await deployed(sdkServer());
  await server.call('count');
  expect(await server.text('exit')).toContain('called process.exit(');
  expect(await server.text('count')).toBe('1');
});

test("a tool named in long_running runs as a task, in the server's one process", async () => {
  const { server, tenant } = await deployed(sdkServer(), { long_running: ['count'] });
  await server.call('count');
  const answer = await server.call('count');
  expect(textOf(answer)).toBe('2');
  expect((await tenant.traceOf(answer)).spans.map(({ name }) => name)).toContainEqual(
    expect.stringMatching(/queue/),
  );
});

describe('state', () => {
  async function countsOf(files: Record<string, string>, state: string | undefined, tools: string[]) {
    const { server, tenant } = await deployed(files, { state });
    const other = server.as((await tenant.newToken(['mcp'])).token);
    const counts = [];
    for (const caller of [server, other])
      for (const tool of tools) counts.push(Number(await caller.text(tool)));
    return counts;
  }
  const KIT = serverWith(
    { direct: 'return text(++count);', task: 'yield { progress: 1 }; return text(++count);' },
    'let count = 0;',
  );

  test('is shared where the owner asks for that', async () => {
    expect(await countsOf(sdkServer(), 'shared', ['count', 'count'])).toEqual([1, 2, 3, 4]);
  });

  test("per_caller keeps each caller's apart", async () => {
    expect(await countsOf(sdkServer(), 'per_caller', ['count', 'count'])).toEqual([1, 2, 1, 2]);
  });

  test("a kit server's tasks see its direct calls' state only if it is shared", async () => {
    expect(await countsOf(KIT, 'shared', ['direct', 'task'])).toEqual([1, 2, 3, 4]);
    expect(await countsOf(KIT, undefined, ['direct', 'task'])).toEqual([1, 1, 2, 2]);
  });
});

describe('a deploy is refused', () => {
  test('with what the server printed, if it exits', async () => {
    const detail = await refusalOf(
      `if (!process.env.API_KEY) {\n  console.error('API_KEY is required');\n  process.exit(1);\n}`,
    );
    expect(detail).toMatch(
      /server\.ts:3:\d+: The server called process\.exit\(1\)\.\nIt printed: API_KEY is required/,
    );
  });

  test('with the line at which main() threw', async () => {
    const detail = await refusalOf(
      `async function main() {\n  await null;\n  throw new Error('no config');\n  process.stdin.resume();\n}\nmain();`,
    );
    expect(detail).toMatch(/server\.ts:3:\d+: no config/);
  });

  test('if a fetch handler does not speak MCP', async () => {
    expect(await refusalOf(`export default { fetch: () => new Response('<h1>Hi</h1>') };`)).toMatch(
      /HTTP 200 and no MCP reply. It said: <h1>Hi/,
    );
  });

  test('by name, if it needs a child process or a native addon to start', async () => {
    expect(await refusalOf(`import { execSync } from 'child_process'; execSync('git status');`)).toMatch(
      /execSync\(\) cannot work.*\n.*node:child_process is imported by server\.ts/,
    );
    expect(await refusalOf(`require('./build/fast.node');`)).toContain('server.ts needs a native addon');
  });
});

test('what cannot work is a warning, when the server starts without it', async () => {
  const { body } = await (
    await newTenant()
  ).tryDeploy(
    serverWith(
      {
        run: `return text(spawn('ls'));`,
        save: `await writeFile('notes.txt', 'kept'); return text(await readFile('notes.txt'));`,
      },
      `import { spawn } from 'node:child_process'; import { readFile, writeFile } from 'node:fs/promises';`,
    ),
  );
  expect(body.warnings).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/node:child_process is imported by server\.ts.*child processes/),
      expect.stringMatching(/written with node:fs by server\.ts.*no lasting disk/),
    ]),
  );
});

test('uploaded data files can be read, by a path from the module or from the working directory', async () => {
  const { server } = await deployed({
    ...serverWith({ read: 'return text(read());' }, `import { read } from './lib/my files.js';`),
    'lib/my files.ts': `import { readFileSync } from 'node:fs'; import { createRequire } from 'node:module';
      export const read = () => [readFileSync(new URL('a.txt', import.meta.url)), readFileSync('lib/a.txt'), createRequire(import.meta.url)('../package.json').version].join();`,
    'lib/a.txt': 'żółć',
    'package.json': '\uFEFF{"version": "4.5.6"}',
  });
  expect(await server.text('read')).toBe('żółć,żółć,4.5.6');
});

test('a handler may redirect, close the stream of a call, and forget its session', async () => {
  const source = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
    const [sessions, events] = [new Map(), []];
    const eventStore = {
      storeEvent: async (stream, message) => String(events.push({ stream, message })),
      async replayEventsAfter(id, { send }) {
        const { stream } = events[id - 1];
        for (const [index, each] of events.entries()) if (index >= id && each.stream === stream) await send(String(index + 1), each.message);
        return stream;
      },
    };
    export default { async fetch(request) {
      if (!request.url.endsWith('/mcp/')) return Response.redirect(new URL('/mcp/', request.url), 307);
      const id = request.headers.get('mcp-session-id');
      if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('', { status: 404 });
      const server = new McpServer({ name: 'polling', version: '1' });
      server.registerTool('poll', {}, ({ closeSSEStream }) => (closeSSEStream(), { content: [{ type: 'text', text: 'resumed' }] }));
      server.registerTool('forget', {}, () => (sessions.clear(), { content: [] }));
      const transport = new WebStandardStreamableHTTPServerTransport({ eventStore, retryInterval: 10,
        sessionIdGenerator: () => crypto.randomUUID(), onsessioninitialized: (made) => sessions.set(made, transport) });
      await server.connect(transport);
      return transport.handleRequest(request);
    } };`;
  const server = await (await newTenant()).deploy({ 'server.js': source });
  await server.call('forget');
  expect(await server.text('poll')).toBe('resumed');
});

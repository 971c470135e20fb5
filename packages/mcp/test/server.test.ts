import { McpResponse, McpServer, type McpTool } from '../src/index.ts';
import type { ClassOf } from '../src/server.ts';
import { PlainPrompt, PlainResource, PlainTool, resource, serve, serveEntry, tool } from './support/serve.ts';

test('the manifest of a plain server declares nothing special', async () => {
  expect(await serve({ tools: [PlainTool] }).manifest()).toStrictEqual({
    info: { name: 'TestServer', version: '1.0.0' },
    capabilities: {
      tools: { listChanged: true },
      resources: { subscribe: true, listChanged: true },
      prompts: { listChanged: true },
      completions: {},
      logging: {},
    },
    tools: [{ name: 'plain', inputSchema: { type: 'object', properties: {} } }],
    resources: [],
    resource_templates: [],
    prompts: [],
    tool_policies: [],
    scopes: [],
    scopes_supported: [],
    dynamic_lists: false,
    middleware: false,
    warnings: [],
  });
});

test('of two items with one name, the first is served and the second is warned about', async () => {
  const server = serve({
    tools: [PlainTool, tool({ handle: () => McpResponse.text('second') })],
    resources: [PlainResource, PlainResource],
    prompts: [PlainPrompt, PlainPrompt],
  });
  expect(await server.call('plain')).toEqual(McpResponse.text('ok'));
  expect((await server.manifest()).warnings).toEqual(
    ['tool "plain"', 'resource "test://plain"', 'prompt "plain"'].map((item) =>
      expect.stringContaining(`Duplicate ${item}`),
    ),
  );
});

test.each([
  [{}, 'TestServer has no tools, resources or prompts.'],
  [{ tools: [tool({ name: () => 'two words' })] }, 'Clients may refuse the tool name "two words"'],
])('the manifest warns of a likely mistake (%#)', async (items, warning) => {
  expect((await serve(items).manifest()).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  [{ tools: [new PlainTool()] }, 'TestServer.tools[0] is an object, not a class that extends McpTool'],
  [
    { prompts: [PlainPrompt, PlainTool] },
    'TestServer.prompts[1] is PlainTool, not a class that extends McpPrompt',
  ],
  [{ tools: PlainTool }, 'TestServer.tools must be an array of classes'],
  [{ tools: [tool({ handle: undefined })] }, 'PlainTool needs a handle() method'],
  [
    {
      tools: [
        class NamedTool extends PlainTool {
          override name: any = 'x';
        },
      ],
    },
    "NamedTool.name must be a method. Set it with @Name('…')",
  ],
  [{ tools: [class Tool extends PlainTool {}] }, 'The name of Tool is an empty string'],
  [{ resources: [resource({ uri: undefined })] }, 'PlainResource.uri() must return a URI'],
])('a server that cannot work says why (%#)', (items, message) => {
  expect(() => serve(items as any)).toThrow(message);
});

describe('notifications', () => {
  class CountTool extends PlainTool {
    count = 0;
    override handle() {
      return McpResponse.json(++this.count);
    }
  }
  class GrowingServer extends McpServer {
    protected override tools: ClassOf<McpTool>[] = [CountTool];
    add(type: ClassOf<McpTool>) {
      this.tools.push(type);
      return this.notifyToolListChanged();
    }
  }
  function growing() {
    const instance = new GrowingServer();
    return { instance, ...serveEntry({ default: instance }) };
  }

  test('go to the host', async () => {
    const { instance, notified } = growing();
    await instance.notifyResourceUpdated('a://b');
    await instance.notifyToolListChanged();
    await instance.notifyResourceListChanged();
    await instance.notifyPromptListChanged();
    expect(notified).toEqual([
      ['notifications/resources/updated', { uri: 'a://b' }],
      ['notifications/tools/list_changed', undefined],
      ['notifications/resources/list_changed', undefined],
      ['notifications/prompts/list_changed', undefined],
    ]);
  });

  test('go nowhere from a server that is not being served', async () => {
    await expect(new GrowingServer().notifyToolListChanged()).resolves.toBeUndefined();
  });

  test('of a list change make the change visible, and tools keep their state', async () => {
    const server = growing();
    await server.call('count');
    await server.instance.add(PlainTool);
    expect(await server.call('plain')).toEqual(McpResponse.text('ok'));
    expect(await server.call('count')).toEqual(McpResponse.json(2));
    expect((await server.manifest()).dynamic_lists).toBe(true);
  });

  test('of a broken list fail, and the last good list stays', async () => {
    const server = growing();
    await expect(server.instance.add(undefined as any)).rejects.toThrow(
      'GrowingServer.tools[1] is undefined',
    );
    expect(server.notified).toEqual([]);
    expect(await server.call('count')).toEqual(McpResponse.json(1));
  });
});

import type { ServerResponse } from 'node:http';
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { deployed, ECHO, errorOf, eventOf, type Quirk, standIn } from './stand-in.ts';

const onCall =
  (quirk: Quirk): Quirk =>
  (exchange) =>
    exchange.method === 'tools/call' && quirk(exchange);

const redirecting =
  (status: number): Quirk =>
  ({ request, response }) =>
    request.url === '/mcp' && response.writeHead(status, { location: '/mcp/' }).end();

/** The answer comes only on a stream that is opened with the last event's id. */
function resuming(end: (response: ServerResponse) => void, polls = 1): Quirk {
  let answer: unknown;
  return ({ method, request, response, reply, stream }) => {
    const after = Number(request.headers['last-event-id']);
    if (method === 'tools/call') answer = reply();
    else if (!after) return false;
    if (after === polls) return stream(eventOf(answer, 'last'), { isLeftOpen: true });
    stream(`id: ${(after || 0) + 1}\nretry: 10\ndata:\n\n`, { isLeftOpen: true });
    return setTimeout(end, 20, response);
  };
}

function answeringOnOwnStream(): Quirk {
  const streams = new Map<unknown, PromiseWithResolvers<ServerResponse>>();
  return ({ method, request, response, reply, stream }) => {
    const session = request.headers['mcp-session-id'];
    const own = streams.get(session) ?? Promise.withResolvers();
    streams.set(session, own);
    if (method === 'GET') return stream('', { isLeftOpen: true }) && (own.resolve(response), true);
    if (method !== 'tools/call') return false;
    void own.promise.then((open) => open.write(eventOf(reply())));
    return response.writeHead(202).end();
  };
}

/** HTTP+SSE, with `onPost` for a POST to the stream's own URL. */
function olderTransport(onPost: Quirk): Quirk {
  const streams: ServerResponse[] = [];
  return (exchange) => {
    const { request, response, message, reply, stream } = exchange;
    if (request.method === 'GET')
      return stream(`event: endpoint\ndata: ?session=${streams.push(response) - 1}\n\n`, {
        isLeftOpen: true,
      });
    const own = streams[Number(request.url?.split('=')[1])];
    response.removeHeader('mcp-session-id');
    if (!own) return onPost(exchange);
    if ('id' in message) own.write(eventOf(reply()));
    return response.writeHead(202).end('Accepted');
  };
}

const refusing = (status: number) =>
  olderTransport(({ response }) => response.writeHead(status).end('sessionid must be provided'));

const changing =
  (changed: string, change: (result: any) => object): Quirk =>
  ({ method, reply, json }) => {
    if (method !== changed) return false;
    const { result, ...rest } = reply();
    return json({ ...rest, result: { ...result, ...change(result) } });
  };

const WORKS_WITH_THE_SDK: Record<string, () => Quirk> = {
  'closes its stream and expects Last-Event-ID': () => resuming((response) => response.end()),
  'has its client poll three times': () => resuming((response) => response.end(), 3),
  'loses the connection of a stream that can be resumed': () => resuming((response) => response.destroy()),
  'redirects with 307': () => redirecting(307),
  'redirects with 308': () => redirecting(308),
  "answers on the session's own stream": answeringOnOwnStream,
  'never ends the stream of a call': () =>
    onCall(({ reply, stream }) => stream(eventOf(reply()), { isLeftOpen: true })),
  'answers with a batch': () => onCall(({ reply, json }) => json([reply()])),
  'turns ids into text': () =>
    onCall(({ reply, json, message }) => json({ ...reply(), id: String(message.id) })),
  'sends the answer to another request first': () =>
    onCall(({ reply, stream }) =>
      stream(eventOf({ jsonrpc: '2.0', id: 999, result: {} }) + eventOf(reply())),
    ),
  'writes its media type in capitals, and events with a BOM and CRLF': () =>
    onCall(({ reply, response }) =>
      response
        .writeHead(200, { 'content-type': 'Text/Event-Stream; charset=UTF-8' })
        .end(`\uFEFF${eventOf(reply()).replaceAll('\n', '\r\n')}`),
    ),
  'refuses an empty _meta': () => (exchange) =>
    JSON.stringify(exchange.message).includes('"_meta":{}') &&
    exchange.json(errorOf(exchange.message.id, 'Unknown field')),
  'refuses capabilities that it does not know':
    () =>
    ({ message, json }) =>
      message.params?.capabilities?.elicitation &&
      json(errorOf(message.id, 'Unrecognized field "form"'), 500),
  'never answers server/discover':
    () =>
    ({ method, stream }) =>
      method === 'server/discover' && stream('', { isLeftOpen: true }),
  'fails at server/discover':
    () =>
    ({ method, response }) =>
      method === 'server/discover' && response.writeHead(500).end(),
  'fails to list the prompts that it declares':
    () =>
    ({ method, message, json }) =>
      method === 'prompts/list' && json(errorOf(message.id, 'Not implemented', -32_603)),
  'gives an unknown method HTTP 404':
    () =>
    ({ method, reply, json }) =>
      method === 'prompts/list' && json(reply(), 404),
  ...Object.fromEntries(
    [400, 404, 405, 500].map((status) => [
      `has HTTP+SSE, and answers a POST with ${status}`,
      () => refusing(status),
    ]),
  ),
  'has HTTP+SSE, and answers a POST with a stream': () =>
    olderTransport(({ stream }) => stream('event: endpoint\ndata: ?session=none\n\n', { isLeftOpen: true })),
};

const FAILS_WITH_THE_SDK: Record<string, () => Quirk> = {
  'redirects with 301': () => redirecting(301),
  'needs its cookie':
    () =>
    ({ method, request, response }) => {
      if (method === 'initialize')
        return void response.setHeader('set-cookie', [
          'replica=b%2F; Path=/',
          'gone=1; Max-Age=0',
          'other=1; Path=/m',
        ]);
      return (
        request.headers['mcp-session-id'] &&
        request.headers.cookie !== 'replica=b%2F' &&
        response.writeHead(404).end()
      );
    },
  'sends a null error with its result': () => onCall(({ reply, json }) => json({ ...reply(), error: null })),
  'sends null for fields that are not set': () =>
    changing('tools/list', () => ({
      tools: [{ ...ECHO, description: null, inputSchema: { required: null } }],
      nextCursor: null,
    })),
  'refuses a revision that it does not know':
    () =>
    ({ message, json }) =>
      message.params?.protocolVersion > '2025-06-18' &&
      json(errorOf(message.id, 'Unsupported protocol version'), 400),
  'leaves out the empty line after its last event': () =>
    onCall(({ reply, stream }) => stream(eventOf(reply()).trimEnd())),
  'declares no capabilities': () => changing('initialize', () => ({ capabilities: {} })),
};

async function echoWithSdk(url: string, isOlder: boolean): Promise<unknown> {
  const client = new Client({ name: 'oracle', version: '1' });
  const options = { timeout: 1500 };
  try {
    await client.connect(new (isOlder ? SSEClientTransport : StreamableHTTPClientTransport)(new URL(url)));
    const { tools } = await client.listTools();
    const { content } = await client.callTool(
      { name: tools[0]!.name, arguments: { text: 'hello' } },
      options,
    );
    return (content as any)[0].text;
  } catch {
    return 'failed';
  } finally {
    await client.close();
  }
}

describe.each([
  ['hello', WORKS_WITH_THE_SDK],
  ['failed', FAILS_WITH_THE_SDK],
])("where the SDK's client gets %s", (fromSdk, cases) => {
  test.concurrent.each(Object.entries(cases))('a server works that %s', async (name, quirk) => {
    await using theirs = await standIn(quirk());
    await using ours = await standIn(quirk());
    const withSdk = echoWithSdk(theirs.url, name.includes('HTTP+SSE'));
    const { manifest, echo } = await deployed(ours.url);
    expect(manifest.tools).toEqual([ECHO]);
    expect(await echo('hello')).toBe('hello');
    expect(ours.ran).toEqual(['hello']);
    expect(await withSdk).toBe(fromSdk);
  });
});

test("one caller's cookies are not sent for another", async () => {
  let visitors = 0;
  await using mock = await standIn(({ method, request, response, message, json }) => {
    if (method === 'initialize') response.setHeader('set-cookie', `visitor=${++visitors}`);
    const content = [{ type: 'text', text: request.headers.cookie }];
    return method === 'tools/call' && json({ jsonrpc: '2.0', id: message.id, result: { content } });
  });
  const { echo } = await deployed(mock.url);
  expect(await echo('', { identity: 'ada' })).toBe('visitor=2');
  expect(await echo('', { identity: 'bob' })).toBe('visitor=3');
  expect(await echo('', { identity: 'ada' })).toBe('visitor=2');
});

test('nulls are taken out of a result', async () => {
  const nulls = {
    content: [{ type: 'text', text: 'x', annotations: null }],
    isError: null,
    structuredContent: null,
  };
  await using mock = await standIn(changing('tools/call', () => nulls));
  expect(await (await deployed(mock.url)).call('')).toEqual({ content: [{ type: 'text', text: 'x' }] });
});

test('a result with no content gets an empty one, which clients of 2026-07-28 need', async () => {
  await using mock = await standIn(
    changing('tools/call', () => ({ content: undefined, structuredContent: { a: null } })),
  );
  expect(await (await deployed(mock.url)).call('')).toEqual({ content: [], structuredContent: { a: null } });
});

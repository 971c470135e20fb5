import { callOf, deployed, errorOf, type Exchange, HOST, type Quirk, standIn } from './stand-in.ts';

describe('a session that the server has forgotten', () => {
  test.each<[string, Quirk]>([
    ['a JSON-RPC error under 200', ({ json, message }) => json(errorOf(message.id, 'Session not found'))],
    ['an error without an id under 200', ({ json }) => json(errorOf(null, 'Invalid or expired session'))],
    [
      'an error with an id of its own',
      ({ json }) => json(errorOf('server-error', 'No valid session ID'), 400),
    ],
    ['"not initialized"', ({ json }) => json(errorOf(null, 'Bad Request: Server not initialized'), 400)],
    ['404', ({ response }) => response.writeHead(404).end()],
    [
      "404 with the request's id",
      ({ json, message }) => json(errorOf(message.id, 'Session terminated'), 404),
    ],
    ['401', ({ response }) => response.writeHead(401).end('Unauthorized: Session not found')],
    ['500', ({ response }) => response.writeHead(500).end('no such session')],
  ])('is opened again after %s, and the call runs once', async (_name, refuse) => {
    const [seen, forgotten] = [new Set<unknown>(), new Set<unknown>()];
    await using mock = await standIn((exchange) => {
      const session = exchange.request.headers['mcp-session-id'];
      if (session) seen.add(session);
      return forgotten.has(session) && refuse(exchange);
    });
    const { echo } = await deployed(mock.url);
    await echo('before');
    for (const session of seen) forgotten.add(session);
    expect(await echo('after')).toBe('after');
    expect(mock.ran).toEqual(['before', 'after']);
  });

  test("is not what a tool's own error about a session means", async () => {
    await using mock = await standIn(
      ({ method, message, reply, json }) =>
        method === 'tools/call' && reply() && json(errorOf(message.id, 'Browser session not found')),
    );
    await expect((await deployed(mock.url)).echo('once')).rejects.toThrow('Browser session not found');
    expect(mock.ran).toEqual(['once']);
  });
});

describe('an error keeps its cause', () => {
  const failing = (fail: Quirk) => standIn((exchange) => exchange.method.match(/call|get/) && fail(exchange));
  const limited = (wait: string) => (exchange: Exchange) => exchange.json({}, 429, { 'retry-after': wait });

  test.each<[RegExp, Quirk]>([
    [/HTTP 429\)\. Try again in 17 seconds/, limited('17')],
    [/HTTP 429\)\. Try again in 3[56]\d\d seconds/, limited(new Date(Date.now() + 3_600_000).toUTCString())],
    [/HTTP 503\. Try again in 5 seconds/, ({ json }) => json({}, 503, { 'retry-after': '5' })],
    [/HTTP 403.*It said: Plan has expired$/, ({ json }) => json(errorOf(null, 'Plan has expired'), 403)],
    [/HTTP 413.*It said: too large$/, ({ response }) => response.writeHead(413).end('too\nlarge')],
    [
      /HTTP 502.*It said: Bad Gateway$/,
      ({ response }) =>
        response.writeHead(502, { 'content-type': 'text/html' }).end('<title>Bad Gateway</title><p>'),
    ],
    [
      /redirects to https:\/\/elsewhere.invalid\/mcp \(HTTP 307\)/,
      ({ response }) => response.writeHead(307, { location: 'https://elsewhere.invalid/mcp?key=1' }).end(),
    ],
    [
      /redirects to .*\/login \(HTTP 302\)/,
      ({ response }) => response.writeHead(302, { location: '/login' }).end(),
    ],
    [
      /redirects to .*\/mcp \(HTTP 307\)/,
      ({ response }) => response.writeHead(307, { location: '/mcp' }).end(),
    ],
    [
      /ended its stream before it had answered tools\/call, which may have partly run.$/,
      ({ stream }) => stream(''),
    ],
    [/could not be resumed: .*HTTP 405/, ({ stream }) => stream('id: 1\nretry: 1\ndata:\n\n')],
  ])('%s', async (cause, fail) => {
    await using mock = await failing(fail);
    expect(await (await deployed(mock.url)).echo('')).toMatch(cause);
  });

  test('a program can read how long to wait', async () => {
    await using mock = await failing(limited('17'));
    expect((await (await deployed(mock.url)).call(''))._meta).toEqual({
      'berth/http': { status: 429, retry_after: 17 },
    });
  });

  test('a JSON-RPC error under HTTP 500 stays as it is', async () => {
    await using mock = await failing(({ json, message }) =>
      json(errorOf(message.id, 'Database is down', 7), 500),
    );
    const { server } = await deployed(mock.url);
    await expect(server.handle(callOf('prompts/get'))).rejects.toMatchObject({
      code: 7,
      message: 'Database is down',
    });
  });

  test('but not the keys that the server repeats', async () => {
    await using mock = await failing(({ request, response }) =>
      response.writeHead(401).end(`${request.headers.authorization} at ${request.url}`),
    );
    const headers = { authorization: { secret: 'KEY', scheme: 'Bearer' } };
    const host = { ...HOST, env: { KEY: 'in-a-header' } };
    const { echo } = await deployed(`${mock.url}/0123456789abcdef0123`, { headers }, host);
    expect(await echo('')).toMatch(/It said: Bearer \[redacted] at \/mcp\/\[redacted]$/);
  });
});

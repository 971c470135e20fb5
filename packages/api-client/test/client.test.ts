import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { ApiClient } from '../src/index.ts';

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url ?? '', 'http://mock');
  const isLast = searchParams.has('cursor');
  if (pathname === '/v1/projects')
    response.end(JSON.stringify({ data: [isLast ? 'b' : 'a'], next_cursor: isLast ? null : 'next' }));
  else if (pathname === '/v1/me') response.end('{"id":1234567890123456789}');
  else if (pathname === '/v1/people') response.writeHead(403).end('{"detail":"No."}');
  else if (pathname !== '/healthz')
    void text(request).then((body) => response.end(JSON.stringify({ url: request.url, body })));
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

class Client extends ApiClient<'pid'> {
  constructor(timeoutMs?: number) {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    super({ url, headers: {}, bound: { pid: 'p1' }, timeoutMs });
  }
  protected unreachable = () => new Error('unreachable');
  protected refused = ({ status }: Response, body: unknown) => new Error(`${status} ${JSON.stringify(body)}`);
}

test('parameters are escaped into the path, and the body is JSON', async () => {
  const input = { name: 'a/b?', body: { preset: 'private' as const } };
  expect(await new Client().send('PATCH /v1/projects/:pid/tables/:name', input)).toEqual({
    url: '/v1/projects/p1/tables/a%2Fb%3F',
    body: '{"preset":"private"}',
  });
});

test.each(['..', '.', ''])('"%s" is refused as a parameter', async (slug) => {
  await expect(new Client().send('DELETE /v1/projects/:pid/servers/:slug', { slug })).rejects.toThrow(
    'cannot be a name',
  );
});

test('a list is read to its last page', async () => {
  expect(await new Client().list('GET /v1/projects')).toEqual(['a', 'b']);
});

test('a long number keeps its digits', async () => {
  expect(JSON.stringify(await new Client().send('GET /v1/me'))).toBe('{"id":1234567890123456789}');
});

test('a refusal is worded from its status and body', async () => {
  await expect(new Client().send('GET /v1/people')).rejects.toThrow('403 {"detail":"No."}');
});

test('a request that is never answered ends at the timeout', async () => {
  await expect(new Client(20).send('GET /healthz')).rejects.toThrow('unreachable');
});

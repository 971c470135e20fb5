import { once } from 'node:events';
import { createServer, type IncomingMessage, request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually } from '@berth/db/testing';
import { selfSigned } from '../support/certificate.ts';
import { useCluster } from '../support/cluster.ts';
import { type Endpoint, MODERN } from '../support/endpoint.ts';
import { gate } from '../support/gate.ts';
import { request } from '../support/http.ts';
import { FORBIDDEN, mockServer } from '../support/mock-server.ts';
import { freePort } from '../support/platform.ts';
import { startProxy } from '../support/proxy.ts';
import { newTenant } from '../support/tenant.ts';
import { outcomeOf, TOOLS } from './support/tools.ts';

// A drain that waited for anything would outlast its test.
const cluster = useCluster({ BERTH_LIMIT_DRAIN_MS: '600000' }, ['gateway', 'gateway', 'worker']);

let server: Endpoint;
beforeAll(async () => {
  server = await (await newTenant(cluster)).deploy(TOOLS, { rate_limit: { per_caller_per_minute: 1e6 } });
});

test('a response may begin before the request has ended', async () => {
  await using gateway = await mockServer((incoming, response) => {
    if (incoming.url === '/healthz') response.end('"ok"');
    else incoming.pipe(response.writeHead(200, { 'content-type': 'text/event-stream' }));
  }, FORBIDDEN);
  const port = await freePort();
  await using _proxy = await startProxy(port, [gateway]);
  const sent = httpRequest(`http://127.0.0.1:${port}`, { method: 'POST' });
  sent.write('first, ');
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  sent.end('second');
  expect(await text(response)).toBe('first, second');
});

test('a refusal that comes before a large body has been read reaches the client', async () => {
  const refused = () => request('POST', server.url, 'wrong', { padding: 'x'.repeat(500_000) });
  for (let count = 0; count < 10; count++) expect((await refused()).status).toBe(401);
});

test('over HTTPS, progress arrives while the tool is still running', async () => {
  const [port, certificate] = [await freePort(), await selfSigned('localhost')];
  await using _proxy = await startProxy(port, cluster.gateways, certificate);
  await using outside = await gate();
  const _meta = {
    progressToken: 'p',
    'io.modelcontextprotocol/protocolVersion': MODERN,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const params = { name: 'held', arguments: { url: outside.url }, _meta };
  const sent = httpsRequest(`https://localhost:${port}${new URL(server.url).pathname}`, {
    method: 'POST',
    ca: certificate.cert,
    agent: false,
    headers: {
      authorization: `Bearer ${server.token}`,
      accept: 'application/json, text/event-stream',
      'accept-encoding': 'gzip',
      'content-type': 'application/json',
      'mcp-protocol-version': MODERN,
      'mcp-method': 'tools/call',
      'mcp-name': 'held',
    },
  }).end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  let received = '';
  response.on('data', (chunk: Buffer) => (received += chunk.toString()));

  await eventually(() => expect(received).toContain('notifications/progress'));
  expect(received).not.toContain('"done"');
  outside.open();
  await once(response, 'end');
  expect(received).toContain('"done"');
});

test('a client that goes away cancels its call', async () => {
  await using started = await mockServer();
  await using ended = await mockServer();
  const client = new AbortController();
  const input = { started: started.url, ended: ended.url };
  const call = server.call('cancellable', input, { signal: client.signal }).catch(() => {});
  await eventually(() => expect(started.requests).toHaveLength(1));
  client.abort();
  await call;
  await eventually(() => expect(ended.requests).toHaveLength(1));
});

test.each(['/metrics', '/metrics/', '/%6Detrics', '/metrics?a=1', '/link/v2'])(
  'the proxy answers %s itself, with nothing',
  async (path) => {
    expect(await request('GET', cluster.url + path)).toMatchObject({ status: 404, body: '' });
  },
);

test('a POST that one gateway refuses to accept reaches the other whole', async () => {
  // They stand in for gateways, so that one can stop listening between two health checks.
  const upstreams = await Promise.all(
    [1, 2].map(async () => {
      const upstream = createServer((incoming, outgoing) => {
        outgoing.setHeader('connection', 'close');
        void text(incoming).then((body) => outgoing.end(body || '"ok"'));
      }).listen(0, '127.0.0.1');
      await once(upstream, 'listening');
      return Object.assign(upstream, { url: `http://127.0.0.1:${(upstream.address() as AddressInfo).port}` });
    }),
  );
  await using _survivor = upstreams[1];
  const port = await freePort();
  await using _proxy = await startProxy(port, upstreams);
  const post = async () => (await request('POST', `http://127.0.0.1:${port}`, undefined, 'whole')).body;
  await post();
  upstreams[0]!.close();
  expect([await post(), await post()]).toEqual(['"whole"', '"whole"']);
});

test('a gateway that stops gives notice, fails no call, and does not wait for an unused connection', async () => {
  const [gateway] = cluster.gateways;
  const unused = connect(Number(gateway.env.BERTH_PORT), '127.0.0.1');
  await once(unused, 'connect');
  const gone = new AbortController();
  const outcomes = new Set<string>();
  const callers = Array.from({ length: 2 }, async () => {
    while (!gone.signal.aborted)
      outcomes.add(outcomeOf(await server.call('count')).replace(/^\S+ \d+$/, 'fine'));
  });
  try {
    const stopped = gateway.stop();
    await eventually(async () =>
      expect((await request('GET', `${gateway.url}/healthz`)).body).toEqual({ status: 'stopping' }),
    );
    expect(await stopped).toBe(0);
  } finally {
    gone.abort();
    unused.destroy();
  }
  await Promise.all(callers);
  expect([...outcomes]).toEqual(['fine']);
});

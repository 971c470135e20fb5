import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { selfSigned } from '../support/certificate.ts';
import { forwardProxy } from '../support/forward-proxy.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const REACHES = serverWith(
  {
    get: `return text(await fetch(input.url).then((response) => response.text(), (error) => error.message));`,
    socket: `return text(await new Promise((resolve) => connect(80, input.host).on('data', resolve).on('error', resolve).write('GET / HTTP/1.0\\r\\n\\r\\n')));`,
  },
  `import { connect } from 'node:net';`,
);

const running = new AsyncDisposableStack();
let tenant: Tenant;
let proxy: Awaited<ReturnType<typeof forwardProxy>>;
let plain: Awaited<ReturnType<typeof mockServer>>;

beforeAll(async () => {
  const certificate = await selfSigned('secure.test');
  const secure = running.use(
    createServer(certificate, (_request, response) =>
      response.setHeader('connection', 'close').end('secure'),
    ),
  );
  await once(secure.listen(0, ALLOWED), 'listening');
  plain = running.use(await mockServer());
  proxy = running.use(
    await forwardProxy(
      { 'plain.test': plain.port, 'secure.test': (secure.address() as AddressInfo).port },
      ALLOWED,
    ),
  );
  const settings = {
    https_proxy: proxy.url,
    HTTP_PROXY: proxy.url,
    NO_PROXY: `${ALLOWED}/32`,
    BERTH_EGRESS_ALLOW: ALLOWED,
  };
  const platform = running.adopt(await TestPlatform.create(settings), (each) => each.remove());
  tenant = await newTenant(await platform.start());
  await tenant.api('PUT', '/egress', { allow: [], ca: certificate.cert }, platform.adminToken);
});
afterAll(() => running.disposeAsync());
beforeEach(() => void proxy.asked.splice(0));

test("a sandbox's requests and sockets go through the proxy, after the guard", async () => {
  const app = await tenant.deploy(REACHES);
  expect(await app.text('get', { url: 'http://plain.test/' })).toBe('hello');
  expect(await app.text('get', { url: 'https://secure.test/' })).toBe('secure');
  expect(await app.text('socket', { host: 'plain.test' })).toContain('200 OK');
  expect(await app.text('get', { url: plain.url })).toBe('hello');
  expect(await app.text('get', { url: `http://127.0.0.1:${plain.port}` })).toContain('not a public address');
  expect(await app.text('get', { url: 'https://blocked.test/' })).toBe(
    "fetch failed: could not reach blocked.test: the company's proxy answered with status 403",
  );
  expect(proxy.asked).toEqual([
    'GET plain.test',
    'CONNECT secure.test',
    'CONNECT plain.test',
    'CONNECT blocked.test',
  ]);
});

test("the platform's own requests do too", async () => {
  const { id } = (
    await tenant.api('POST', '/webhooks', { url: 'https://secure.test/', events: ['quota.near'] })
  ).body;
  expect((await tenant.api('POST', `/webhooks/${id}/test`)).body.answer).toBe(200);
  await tenant.api('POST', '/servers', {
    slug: 'image',
    package: { type: 'oci', name: 'secure.test/image' },
  });
  expect(proxy.asked.slice(0, 2)).toEqual(['CONNECT secure.test', 'CONNECT secure.test']);
});

test('a webhook that the proxy refuses says so', async () => {
  const { id } = (
    await tenant.api('POST', '/webhooks', { url: 'https://blocked.test/', events: ['quota.near'] })
  ).body;
  expect((await tenant.api('POST', `/webhooks/${id}/test`)).body.error).toContain(
    "the company's proxy answered with status 403",
  );
});

test("an OpenAPI server's request carries its call's trace", async () => {
  const paths = { '/hello': { get: { operationId: 'hello', responses: {} } } };
  const document = {
    openapi: '3.1.0',
    info: { title: 'Hello', version: '1' },
    servers: [{ url: 'http://plain.test' }],
    paths,
  };
  const api = await tenant.deploy(undefined as never, { slug: 'api', openapi: { document } });
  const { id, spans } = await tenant.traceOf(await api.call('hello'));
  const outbound = spans.find(({ name }) => name === 'GET plain.test');
  expect(plain.requests.at(-1)?.headers.traceparent).toBe(`00-${id}-${outbound?.id}-01`);
});

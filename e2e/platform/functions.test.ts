import { hash, randomBytes } from 'node:crypto';
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { eventually } from '@berth/db/testing';
import { deployFunction, handler, HELLO, SHOW_ENV } from '../support/functions.ts';
import { gate } from '../support/gate.ts';
import { ALLOWED, mockServer } from '../support/mock-server.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const SHOW_REQUEST =
  handler(`const headers = new Headers({ 'service-worker-allowed': '/', location: '/next' });
  headers.append('set-cookie', 'a=1; Domain=localhost; Path=/'); headers.append('set-cookie', 'b=2');
  return Response.json({ url: request.url, headers: Object.fromEntries(request.headers) }, { headers });`);

test("a function answers at its own host, whatever the path, and its cookies are that host's alone", async () => {
  const tenant = await newTenant();
  const fn = await deployFunction(tenant, SHOW_REQUEST);
  expect(fn.url).toBe(tenant.site.url.replace('//', `//proj-${tenant.projectId}-fn-fn.`));
  const { headers, body } = await fn.callHost('/v1/me?a=%20', {
    cookie: 'c=3',
    'x-forwarded-for': '192.0.2.1',
  });
  expect(JSON.parse(body)).toMatchObject({
    url: `${fn.url}/v1/me?a=%20`,
    headers: { cookie: 'c=3', 'x-forwarded-for': '127.0.0.1' },
  });
  expect(headers['set-cookie']).toEqual(['a=1; Path=/', 'b=2']);
});

test("at the console's origin it gets no cookies, sets none, and its pages are sandboxed", async () => {
  const fn = await deployFunction(await newTenant(), SHOW_REQUEST);
  const { headers, body } = await fn.call('/a/b?c', { headers: { cookie: 'login=1' } });
  expect([body.url, body.headers.cookie]).toEqual([`${fn.url}/a/b?c`, undefined]);
  expect([headers.get('set-cookie'), headers.get('service-worker-allowed')]).toEqual([null, null]);
  expect(headers.get('content-security-policy')).toMatch(/^sandbox (?!.*allow-same-origin)/);
  expect(headers.get('location')).toBe(`${new URL(fn.path_url).pathname}/next`);
});

test('a header in UTF-8 is read as that, and goes back unchanged', async () => {
  const code = handler(
    `const name = request.headers.get('x-name'); const late = new ReadableStream({ async pull(body) { await scheduler.wait(50); body.enqueue(new TextEncoder().encode(name)); body.close(); } });
     return new Response(late, { headers: { 'x-name': name } });`,
  );
  const bytes = Buffer.from('é☃').toString('latin1');
  const { body, headers } = await (
    await deployFunction(await newTenant(), code)
  ).call('', { headers: { 'x-name': bytes } });
  expect([body, headers.get('x-name')]).toEqual(['é☃', bytes]);
});

test('preflights run no code and are not counted, and CORS is added unless the function has its own', async () => {
  const tenant = await newTenant();
  const fn = await deployFunction(
    tenant,
    handler(
      `return new Response('', { headers: request.url.endsWith('own') ? { 'access-control-allow-origin': 'https://a.example' } : {} });`,
    ),
  );
  const preflight = await fn.call('', { method: 'OPTIONS' });
  expect([preflight.status, Object.fromEntries(preflight.headers)]).toMatchObject([
    204,
    {
      'access-control-allow-methods': 'GET, POST, PATCH, DELETE',
      'access-control-allow-headers': 'authorization, x-session, content-type, idempotency-key',
    },
  ]);
  const origins = [await fn.call(), await fn.call('/own')].map(({ headers }) =>
    headers.get('access-control-allow-origin'),
  );
  expect(origins).toEqual(['*', 'https://a.example']);
  expect((await tenant.api('GET', '/functions')).body.data).toMatchObject([{ calls_today: 2 }]);
});

describe('bodies', () => {
  test('each part of a request comes back before the next is sent', async () => {
    const fn = await deployFunction(await newTenant(), handler('return new Response(request.body);'));
    const { readable, writable } = new TransformStream<Uint8Array>();
    const writer = writable.getWriter();
    void writer.write(Buffer.from('first'));
    const response = await fetch(fn.path_url, { method: 'POST', body: readable, duplex: 'half' });
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader.read()).value).toBe('first');
    await writer.write(Buffer.from('second'));
    expect((await reader.read()).value).toBe('second');
    await writer.close();
    expect((await reader.read()).done).toBe(true);
  });

  test('a reply that is passed on can be read, however it was compressed', async () => {
    const packers = { gzip: gzipSync, br: brotliCompressSync, deflate: deflateSync, zstd: zstdCompressSync };
    await using outside = await mockServer(({ url }, response) => {
      const encoding = url!.slice(1) as keyof typeof packers;
      response.setHeader('content-encoding', encoding).end(packers[encoding]('plain'));
    });
    const fn = await deployFunction(
      await newTenant(),
      handler(`return fetch('${outside.url}' + new URL(request.url).pathname, request);`),
    );
    for (const encoding of Object.keys(packers))
      expect([encoding, (await fn.call(`/${encoding}`)).body]).toEqual([encoding, 'plain']);
  });

  test('a body that the function compresses itself can be read', async () => {
    const fn = await deployFunction(
      await newTenant(),
      handler(
        `const encoding = new URL(request.url).pathname.slice(1);
        const body = (encoding === 'br' ? brotliCompressSync : gzipSync)('packed by hand');
        return new Response(body, { headers: { 'content-encoding': encoding } });`,
        `import { brotliCompressSync, gzipSync } from 'node:zlib';`,
      ),
    );
    expect((await fn.call('/gzip')).body).toBe('packed by hand');
    expect((await fn.call('/br')).body).toBe('packed by hand');
  });

  test('twenty megabytes make the round trip unchanged', async () => {
    const fn = await deployFunction(
      await newTenant(),
      handler('return new Response(await request.arrayBuffer());'),
      { limits: { cpu_ms: 5000 } },
    );
    const body = randomBytes(20 * 1024 * 1024);
    const back = await (await fetch(fn.path_url, { method: 'PUT', body })).bytes();
    expect(hash('sha256', back)).toBe(hash('sha256', body));
  });

  test('an endless response goes at the pace of its reader, and ends when the reader leaves', async () => {
    const tenant = await newTenant();
    const fn = await deployFunction(
      tenant,
      handler(
        `let sent = 0; return new Response(new ReadableStream({ pull(c) { sent++; c.enqueue(new Uint8Array(65536)); }, cancel() { console.log(sent); } }));`,
      ),
    );
    const response = await fetch(fn.path_url);
    await response.body!.getReader().cancel();
    const [event] = await eventually(async () => {
      const events = (await tenant.traceOf(response)).spans.flatMap((span) => span.events);
      expect(events).toHaveLength(1);
      return events;
    });
    expect((await tenant.traceOf(response)).status).toBe('cancelled');
    expect(Number(event!.attributes['log.message'])).toBeLessThan(1000);
  });

  test('a response that fails halfway is broken off, and an unread request harms no later one', async () => {
    const fn = await deployFunction(
      await newTenant(),
      handler(`if (request.method === 'POST') return new Response('unread');
        return new Response(new ReadableStream({ start(c) { c.enqueue(new Uint8Array(1)); }, pull(c) { c.error(new Error('broke')); } }));`),
    );
    await expect(fn.call()).rejects.toThrow(/terminated|fetch failed/);
    for (const size of [5_000_000, 1])
      expect((await fn.call('', { method: 'POST', body: 'x'.repeat(size) })).body).toBe('unread');
  });
});

test('an exception is a plain 500, and its trace has the logs and the line', async () => {
  const tenant = await newTenant();
  const answer = await (
    await deployFunction(tenant, handler(`console.log('before'); throw new Error('private words');`))
  ).call('/x');
  expect([answer.status, answer.body.code, answer.headers.get('access-control-allow-origin')]).toEqual([
    500,
    'function_failed',
    '*',
  ]);
  expect(JSON.stringify(answer.body)).not.toContain('private words');
  expect(await tenant.traceOf(answer)).toMatchObject({
    name: 'GET /x',
    kind: 'function',
    server: 'fn',
    status: 'error',
  });
  await eventually(async () =>
    expect((await tenant.api('GET', '/logs')).body.data).toMatchObject([
      {
        http_status: 500,
        lines: [{ message: 'before' }, { message: expect.stringMatching(/private words[^]*function\.ts:2/) }],
      },
    ]),
  );
});

test('a busy loop is stopped at its limit, and the next call works', async () => {
  const fn = await deployFunction(
    await newTenant(),
    handler(`while (request.url.endsWith('loop')); return new Response('fine');`),
    { limits: { cpu_ms: 100 } },
  );
  expect((await fn.call('/loop')).body.detail).toContain('CPU limit of 100 ms');
  expect((await fn.call()).body).toBe('fine');
});

test('work for after the response goes on once the caller has it', async () => {
  await using outside = await gate();
  const code = handler(
    `ctx.waitUntil(fetch('${outside.url}').then(() => fetch('${outside.url}'))); return new Response('now');`,
  );
  expect((await (await deployFunction(await newTenant(), code)).call()).body).toBe('now');
  outside.open();
  await outside.reached(2);
});

test('limits are exact when calls race, run no code past them, and survive a redeploy', async () => {
  await using outside = await mockServer();
  const tenant = await newTenant();
  const deploy = (rate_limit: object) =>
    deployFunction(tenant, handler(`return fetch('${outside.url}');`), { rate_limit });
  const fn = await deploy({ per_ip_per_minute: 7 });
  const refused = (await Promise.all(Array.from({ length: 30 }, () => fn.call()))).filter(
    ({ status }) => status === 429,
  );
  expect([refused.length, outside.requests.length]).toEqual([23, 7]);
  expect(Number(refused[0]!.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(await deploy({ per_ip_per_minute: null, per_function_per_day: 8 })).toMatchObject({
    calls_today: 7,
    rate_limit: { per_ip_per_minute: 60, per_ip_per_day: 300, per_function_per_day: 8 },
  });
  expect([(await fn.call()).status, (await fn.call()).body.detail]).toEqual([
    200,
    expect.stringContaining('per_function_per_day'),
  ]);
});

test('a deleted function is gone at once, deleting is safe to repeat, and the slug is free', async () => {
  const tenant = await newTenant();
  const fn = await deployFunction(tenant, HELLO);
  await fn.call();
  const remove = async () => (await tenant.api('DELETE', '/functions/fn')).status;
  expect([
    await remove(),
    (await fn.call()).status,
    (await fn.callHost()).statusCode,
    await remove(),
  ]).toEqual([204, 404, 404, 204]);
  const again = await deployFunction(tenant, handler(`return new Response('again');`));
  expect([(await fn.call()).body, again.log_key_ids]).toEqual(['again', [again.key_id]]);
});

test("a tenant's suspension and quotas hold for its functions", async () => {
  const tenant = await newTenant();
  const operate = (method: string, path: string, body?: object) =>
    tenant.api(method, `/v1/tenants/${tenant.id}${path}`, body, tenant.site.adminToken);
  await operate('PUT', '/quotas', { functions: 1, calls_per_day: 1 });
  const fn = await deployFunction(tenant, HELLO);
  await expect(deployFunction(tenant, HELLO, { slug: 'more' })).rejects.toThrow('quota of 1 functions');
  await expect(deployFunction(tenant, HELLO, { rate_limit: { per_function_per_day: 2 } })).rejects.toThrow(
    'calls_per_day',
  );
  expect([(await fn.call()).status, (await fn.call()).status]).toEqual([200, 429]);
  await operate('POST', '/suspend');
  expect((await fn.call()).body.code).toBe('tenant_suspended');
});

test('code that is limited to a list of hosts reaches no other', async () => {
  await using listed = await mockServer();
  await using other = await mockServer();
  const code = handler(
    `return fetch(new URL(request.url).searchParams.get('to')).catch((error) => new Response(error.message));`,
  );
  const fn = await deployFunction(await newTenant(), code, { outbound_hosts: [`${ALLOWED}:${listed.port}`] });
  expect((await fn.call(`?to=${listed.url}`)).body).toBe('hello');
  expect([(await fn.call(`?to=${other.url}`)).body, other.requests]).toEqual([
    expect.stringContaining('outbound_hosts'),
    [],
  ]);
});

test.each([
  ['a syntax error', 'export default {', /function\.ts:1/],
  ['no handler', 'export const x = 1;', /function failed to start.*export default/],
])('%s is refused, and the live code stays', async (_name, code, reason) => {
  const tenant = await newTenant();
  const fn = await deployFunction(tenant, SHOW_ENV, { vars: { A: '1' } });
  await expect(deployFunction(tenant, code)).rejects.toThrow(reason);
  expect((await fn.call()).body.A).toBe('1');
});

describe.each([
  ['a function', '/functions', { code: HELLO }],
  ['a server', '/servers', { files: ECHO }],
])('the deploy of %s', (_kind, path, source) => {
  const KEY = 'A1b2C3d4E5f6G7h8';

  test.each([
    [{ secrets: { A: KEY } }, 'takes no `secrets`'],
    [{ vars: { A: `sk-ant-${KEY}` } }, 'vars.A: looks like a key for Anthropic'],
    [{ vars: { A: `Bearer sk-proj-${KEY}` } }, 'OpenAI'],
    [{ vars: { A: `rk_live_${KEY}` } }, 'Stripe'],
    [{ vars: { A: `re_${KEY}` } }, 'Resend'],
    [{ vars: { BERTH_URL: KEY } }, 'vars.BERTH_URL: is reserved'],
    [{ limits: { cpu_ms: 10_001 } }, 'ceiling of 10000'],
    [{ slug: 'secrets' }, '"secrets" is reserved'],
  ])('refuses %j, and repeats no value', async (more, reason) => {
    const { status, body } = await (await newTenant()).api('POST', path, { slug: 'a', ...source, ...more });
    expect([status, body.detail]).toEqual([400, expect.stringContaining(reason)]);
    expect(JSON.stringify(body)).not.toContain(KEY);
  });
});

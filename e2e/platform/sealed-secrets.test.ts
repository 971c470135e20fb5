import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { eventually } from '@berth/db/testing';
import { deployFunction, handler, setSecret, type TestFunction, UNLIMITED } from '../support/functions.ts';
import { ALLOWED, type MockServer, mockServer } from '../support/mock-server.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const VALUE = 'real/value+$&-0123456789';

/** Sends the request that it is given, with the placeholder for each `KEY`, and returns all that it can see. */
const COURIER =
  handler(`const { url, basic, ...init } = JSON.parse((await request.text()).replaceAll('KEY', env.KEY));
  if (basic) init.headers = { authorization: 'Basic ' + btoa(basic) };
  const reply = await fetch(url, init);
  return Response.json({ placeholder: env.KEY, headers: [...reply.headers], body: await reply.text() });`);

let tenant: Tenant;
let courier: TestFunction;
beforeAll(async () => {
  tenant = await newTenant();
  courier = await deployFunction(tenant, COURIER, UNLIMITED);
});

const sealTo = (server: MockServer, more: object = {}) =>
  setSecret(tenant, 'KEY', { value: VALUE, hosts: [`${ALLOWED}:${server.port}`], ...more });
const send = (sent: object) => courier.call('', { method: 'POST', body: JSON.stringify(sent) });
const BEARER = { headers: { authorization: 'Bearer KEY' } };

const adviceIn = (answer: Awaited<ReturnType<typeof send>>, words: string) =>
  eventually(async () => {
    const { spans } = await tenant.traceOf(answer);
    expect(spans.map(({ attributes }) => attributes['berth.advice']).join()).toContain(words);
    return JSON.stringify(spans);
  });

test('its host gets the value in the authorization header, Basic too, and code sees a placeholder', async () => {
  await using api = await mockServer();
  await sealTo(api);
  const { body } = await send({ url: api.url, ...BEARER });
  await send({ url: api.url, basic: 'user:KEY' });
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${VALUE}`,
    `Basic ${btoa(`user:${VALUE}`)}`,
  ]);
  expect(body.placeholder).toMatch(/^sealed-secret-KEY-/);
});

test.each([
  [{ header: 'X-Api-Key' }, [true, false]],
  [{ parameter: 'key' }, [false, true]],
])('with %j it goes there and nowhere else, and the trace says so', async (place, filled) => {
  let received = '';
  await using api = await mockServer(
    (request, response) => void text(request).then((body) => response.end((received = body))),
  );
  await sealTo(api, place);
  const headers = { authorization: 'KEY', 'x-api-key': 'KEY' };
  const answer = await send({
    url: `${api.url}/KEY?a=%7e&key=KEY&other=KEY`,
    method: 'POST',
    headers,
    body: 'KEY',
  });
  const { url = '', headers: got } = api.requests[0]!;
  const query = new URL(url, api.url).searchParams;
  expect([got['x-api-key'] === VALUE, query.get('key') === VALUE]).toEqual(filled);
  const { placeholder } = answer.body;
  expect([got.authorization, query.get('other'), received]).toEqual([placeholder, placeholder, placeholder]);
  expect(url).toContain(`/${placeholder}?a=%7e&`);
  expect(await adviceIn(answer, 'never in a body')).not.toContain('0123456789');
});

test('another host gets the placeholder, and the trace says why', async () => {
  await using api = await mockServer();
  await using other = await mockServer();
  await sealTo(api);
  const answer = await send({ url: other.url, ...BEARER });
  expect(other.requests[0]!.headers.authorization).toBe(`Bearer ${answer.body.placeholder}`);
  await adviceIn(answer, `goes only to ${ALLOWED}:${api.port}`);
});

test('it follows a redirect within its origin, and none to or from elsewhere', async () => {
  const redirecting: RequestListener = ({ url }, response) => {
    const location = new URL(url!, 'http://any').searchParams.get('to');
    response.writeHead(location ? 307 : 200, location ? { location } : {}).end();
  };
  await using api = await mockServer(redirecting);
  await using other = await mockServer(redirecting);
  await setSecret(tenant, 'KEY', { value: VALUE, hosts: [ALLOWED], header: 'x-api-key' });
  const headers = { 'x-api-key': 'KEY' };
  await send({ url: `${api.url}/?to=/next`, headers });
  const answer = await send({ url: `${api.url}/?to=${other.url}/?to=${api.url}/back`, headers });
  const filled = ({ requests }: MockServer) =>
    requests.map((request) => request.headers['x-api-key'] === VALUE);
  expect([filled(api), filled(other)]).toEqual([[true, true, true, false], [false]]);
  await adviceIn(answer, 'follows a redirect');
});

test.each<[string, RequestListener]>([
  [
    'as it is',
    ({ headers }, response) =>
      response.setHeader('x-echo', headers.authorization!).end(headers.authorization),
  ],
  ['decoded', ({ headers }, response) => response.end(atob(headers.authorization!.slice(6)))],
  ['compressed', (_request, response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(VALUE))],
  [
    'escaped',
    (_request, response) => response.end(`${encodeURIComponent(VALUE)} ${VALUE.replace('/', '\\/')}`),
  ],
  [
    'in two parts',
    (_request, response) =>
      response.write(VALUE.slice(0, 9), () => setTimeout(() => response.end(VALUE.slice(9)), 30)),
  ],
])('a reply that echoes it %s is masked', async (_name, echo) => {
  await using api = await mockServer(echo);
  await sealTo(api);
  const { body } = await send({ url: api.url, basic: 'user:KEY' });
  const seen = JSON.stringify(body);
  for (const telling of ['0123456789', 'real', btoa(`user:${VALUE}`).slice(8, 24)])
    expect(seen).not.toContain(telling);
  expect(body.body).toMatch(new RegExp(`${body.placeholder}|${btoa(body.placeholder)}`));
});

import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { ALLOWED, type MockServer, mockServer } from '../support/mock-server.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const DOCUMENT = `openapi: 3.0.3
info: { title: Shop, version: '1' }
servers: [{ url: /v1 }]
paths:
  /items/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      operationId: items/get
      summary: "Reads \`\${one}\` item"
      security: [{ key: [], query: [], login: [], session: [] }]
      responses: { 200: { headers: { X-Total: {} } } }
      parameters:
        - { name: id, in: query, schema: { type: integer } }
        - { name: extra, in: query, schema: { type: object } }
        - { name: where, in: query, content: { application/json: { schema: { type: object } } } }
        - { name: X-Trace, in: header, schema: { type: string } }
        - { name: X-Key, in: header, schema: { type: string } }
        - { name: theme, in: cookie, schema: { type: string } }
    put:
      operationId: save
      security: [{ oauth: [] }]
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Item' } } } }
  /form:
    post:
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: { properties: { note: { type: string }, meta: { type: object } } }
            encoding: { meta: { style: deepObject } }
  /upload:
    post:
      requestBody:
        content:
          multipart/form-data: { schema: { properties: { note: { type: string }, file: { type: string, format: binary } } } }
  /remote: { get: { parameters: [{ $ref: 'shared.yaml#/page' }] } }
components:
  schemas:
    Item:
      required: [name]
      properties: { id: { type: integer }, name: { type: string }, parts: { type: array, items: { $ref: '#/components/schemas/Item' } } }
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
    query: { type: apiKey, in: query, name: api_key }
    session: { type: apiKey, in: cookie, name: sid }
    login: { type: http, scheme: basic }
    oauth: { type: oauth2, flows: {} }
`;
const SECRETS = {
  SHOP_KEY: { value: 'header-value', header: 'x-key' },
  SHOP_QUERY: { value: 'query-value', parameter: 'api_key' },
  SHOP_SESSION: { value: 'cookie-value', header: 'cookie' },
  SHOP_LOGIN: { value: 'ada:lovelace' },
};

const REPLIES: Record<string, [status: number, headers: Record<string, string>, body?: Buffer]> = {
  created: [201, { location: '/items/7' }],
  page: [
    200,
    { link: '</items?page=2&api_key=query-value>; rel="next"', 'x-total': '9', 'x-other': '1' },
    Buffer.from('[]'),
  ],
  unchanged: [304, {}],
  gbk: [200, { 'content-type': 'text/plain; charset=GBK' }, Buffer.from([0xb3, 0xc7])],
  utf16: [200, { 'content-type': 'application/json' }, Buffer.from('\uFEFF"é"', 'utf16le')],
  xml: [200, { 'content-type': 'text/xml' }, Buffer.from('<?xml encoding="ISO-8859-1"?>é', 'latin1')],
  unnamed: [200, { 'content-type': 'text/csv' }, Buffer.from('é', 'latin1')],
};

let tenant: Tenant;
let api: MockServer;
let elsewhere: MockServer;
let shop: Endpoint;
let warnings: string[];
let lastBody = '';

const last = () => api.requests.at(-1)!;
const deploy = (openapi: object) => tenant.api('POST', '/servers', { slug: 'shop', openapi });

async function seal(name: string, secret: object): Promise<void> {
  const path = `/secrets/${name}`;
  const { status } = await tenant.api('PUT', path, { ...secret, hosts: [ALLOWED] }, tenant.site.adminToken);
  expect(status).toBeLessThan(300);
}

async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
  lastBody = await text(request);
  const id = /items\/(\w+)/.exec(request.url ?? '')?.[1];
  if (id === 'moved') response.writeHead(302, { location: elsewhere.url }).end();
  else if (id === 'photo')
    response.writeHead(200, { 'content-type': 'image/png' }).end(Buffer.from([137, 80]));
  else if (id && REPLIES[id]) response.writeHead(REPLIES[id][0], REPLIES[id][1]).end(REPLIES[id][2]);
  else if (id === 'locked') response.writeHead(401).end('Who are you?');
  else response.writeHead(200, { 'content-type': 'application/json' }).end('{"id":12345678901234567890}');
}

beforeAll(async () => {
  elsewhere = await mockServer();
  api = await mockServer((request, response) => void respond(request, response));
  tenant = await newTenant();
  for (const [name, secret] of Object.entries(SECRETS)) await seal(name, secret);
  const { status, body } = await deploy({
    document: DOCUMENT,
    base_url: api.url,
    credentials: { oauth: 'TOKEN' },
  });
  if (status !== 201) throw new Error(JSON.stringify(body));
  shop = new Endpoint(body.url, tenant.token);
  ({ warnings } = body);
});

afterAll(() => Promise.all([api, elsewhere].map((each) => each[Symbol.asyncDispose]())));

test('operations become tools, and the deploy says what is left out or missing', async () => {
  expect((await shop.send('tools/list')).body.result.tools).toMatchObject([
    { name: 'items_get', description: 'Reads `${one}` item', annotations: { readOnlyHint: true } },
    { name: 'save', annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true } },
    { name: 'post_form', annotations: { destructiveHint: false, idempotentHint: false } },
    { name: 'post_upload' },
  ]);
  expect(warnings).toEqual([
    expect.stringContaining('GET /remote is left out'),
    expect.stringContaining(`berth secrets set TOKEN --host ${ALLOWED}`),
  ]);
});

test('arguments and sealed secrets go where the document says, and no argument replaces a secret', async () => {
  const input = {
    id: 'a/b?c',
    query_id: 7,
    extra: { api_key: 'mine' },
    where: { a: 1 },
    'X-Trace': 't',
    theme: 'a;b',
  };
  expect(await shop.text('items_get', input)).toBe('{"id":12345678901234567890}');
  expect(last().url).toBe('/v1/items/a%2Fb%3Fc?id=7&where=%7B%22a%22%3A1%7D&api_key=query-value');
  expect(last().headers).toMatchObject({
    'x-trace': 't',
    'x-key': 'header-value',
    cookie: 'theme=a%3Bb; sid=cookie-value',
    authorization: `Basic ${btoa('ada:lovelace')}`,
  });
});

test.each([
  ['items_get', { id: '..' }, 'id: goes in the path'],
  ['items_get', { id: 'a', 'X-Key': 'mine' }, 'X-Key: There is no such property'],
  ['items_get', { id: 'a', 'X-Trace': 'a\r\nb: c' }, 'X-Trace: goes in a header'],
  ['save', { id: 'a', name: 'a', parts: [{ name: 'b', parts: [{ name: 1 }] }] }, 'parts.0.parts.0.name'],
  ['save', { id: 'a', body_id: 1 }, 'name: must be given along with body_id'],
])('%s refuses %j before any request', async (tool, input, cause) => {
  const before = api.requests.length;
  const answer = await shop.call(tool, input);
  expect(answer.body.result.isError).toBe(true);
  expect(textOf(answer)).toContain(cause);
  expect(api.requests).toHaveLength(before);
});

test('bodies are sent as JSON, as a form and in parts', async () => {
  await shop.text('save', { id: 'a', body_id: 1, name: 'Kit', parts: [{ name: 'Bolt' }] });
  expect(JSON.parse(lastBody)).toEqual({ id: 1, name: 'Kit', parts: [{ name: 'Bolt' }] });
  await shop.text('post_form', { note: 'a&b', meta: { k: 'v' } });
  expect(lastBody).toBe('note=a%26b&meta%5Bk%5D=v');
  await shop.text('post_upload', { note: 'hi', file: btoa('bytes') });
  expect(last().headers['content-type']).toMatch(/^multipart\/form-data; boundary=/);
  expect(lastBody).toMatch(/name="note"\r\n\r\nhi\r\n.*filename="file".*\r\n\r\nbytes\r\n/s);
});

test('an image is an image, and a redirect to another origin takes no credential along', async () => {
  expect((await shop.call('items_get', { id: 'photo' })).body.result.content).toEqual([
    { type: 'image', mimeType: 'image/png', data: 'iVA=' },
  ]);
  expect(await shop.text('items_get', { id: 'moved' })).toBe('hello');
  expect(elsewhere.requests[0]!.headers).not.toHaveProperty('x-key');
});

test.each([
  ['created', ['HTTP 201 Created\nLocation: /items/7']],
  ['page', ['[]', 'HTTP 200 OK\nLink: </items?page=2&api_key=[redacted]>; rel="next"\nX-Total: 9']],
  ['unchanged', ['HTTP 304 Not Modified']],
  ['gbk', ['城']],
  ['utf16', ['"é"']],
  ['xml', ['<?xml encoding="ISO-8859-1"?>é']],
  ['unnamed', ['é', expect.stringContaining('Windows-1252')]],
])('the reply "%s" reaches the model', async (id, texts) => {
  const { content, isError = false } = (await shop.call('items_get', { id })).body.result;
  expect(content).toEqual(texts.map((each) => ({ type: 'text', text: each })));
  expect(isError).toBe(false);
});

test('a refusal has its status and body, and names the missing secret, which needs no redeploy', async () => {
  const answer = await shop.call('save', { id: 'locked' });
  expect(answer.body.result.isError).toBe(true);
  expect(textOf(answer)).toMatch(/HTTP 401.*\nWho are you\?\n.*the secret TOKEN/);
  await seal('TOKEN', { value: 'oauth-value' });
  await shop.text('save', { id: 'a' });
  expect(last().headers.authorization).toBe('Bearer oauth-value');
});

test('the document is the source of its version, and a bad one leaves that version live', async () => {
  expect(await deploy({ document: { openapi: '3.1.0' } })).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('no operations') },
  });
  const { version, settings } = (await tenant.api('GET', '/servers/shop')).body;
  expect([version, settings.openapi]).toEqual([1, { base_url: api.url, credentials: { oauth: 'TOKEN' } }]);
  expect((await tenant.api('GET', '/servers/shop/versions/1/source')).body.files).toEqual({
    'openapi.yaml': DOCUMENT,
  });
});

test('an agent deploys a document as an object, with a credential that the document lacks', async () => {
  const document = { swagger: '2.0', basePath: '/v2', paths: { '/ping': { get: {} } } };
  const openapi = { document, base_url: api.url, credentials: { 'header:X-Key': 'SHOP_KEY' } };
  const management = new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token);
  await management.call('deploy_server', { slug: 'old', openapi });
  await management.call('call_server', { slug: 'old', tool: 'get_ping' });
  expect([last().url, last().headers['x-key']]).toEqual(['/v2/ping', 'header-value']);
});

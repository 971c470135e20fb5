import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Endpoint, textOf } from '../support/endpoint.ts';
import { ALLOWED, FORBIDDEN, type MockServer, mockServer } from '../support/mock-server.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const [ID, SECRET] = ['the-client-id', 'the+client/secret'];
const PROOFS = {
  escaped: (header: string) => header === `Basic ${btoa(`${ID}:${encodeURIComponent(SECRET)}`)}`,
  plain: (header: string) => header === `Basic ${btoa(`${ID}:${SECRET}`)}`,
  body: (_header: string, form: URLSearchParams) =>
    form.get('client_id') === ID && form.get('client_secret') === SECRET,
  none: () => false,
};

let tenant: Tenant;
let api: MockServer;
let shop: Endpoint;
let issued: URLSearchParams[];
let proof: keyof typeof PROOFS;
let isAccepted: (token: string) => boolean;
let count = 0;

async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { authorization = '' } = request.headers;
  const form = new URLSearchParams(await text(request));
  const reply = (status: number, body: object) =>
    response
      .writeHead(status, { 'content-type': 'application/json', link: authorization })
      .end(JSON.stringify(body));
  if (request.url !== '/token') reply(isAccepted(authorization) ? 200 : 401, { seen: authorization });
  else if (!PROOFS[proof](authorization, form))
    reply(401, { error: 'invalid_client', error_description: SECRET });
  else {
    issued.push(form);
    reply(200, {
      access_token: `access-token-${++count}`,
      expires_in: form.get('scope') === 'brief' ? '0.001' : 3600,
    });
  }
}

/** Each test takes a scope of its own, and so a token of its own. */
function deploy(slug: string, more: object = {}, settings: object = {}) {
  const scopes = ['cached', 'brief', 'revoked', 'refused', 'plain', 'wrong', 'form'];
  const document = {
    openapi: '3.1.0',
    paths: Object.fromEntries(
      scopes.map((scope) => [`/${scope}`, { post: { operationId: scope, security: [{ app: [scope] }] } }]),
    ),
    components: {
      securitySchemes: { app: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token' } } } },
    },
  };
  const openapi = { document, base_url: api.url, token_parameters: { audience: 'shop' }, ...more };
  return tenant
    .api('POST', '/servers', { slug, openapi, ...settings })
    .then(({ body }) => new Endpoint(body.url, tenant.token));
}

beforeAll(async () => {
  api = await mockServer((request, response) => void respond(request, response));
  tenant = await newTenant();
  const secrets = {
    SHOP_APP_CLIENT_ID: { value: ID, hosts: [ALLOWED] },
    SHOP_APP_CLIENT_SECRET: { value: SECRET, hosts: [ALLOWED] },
    FORM_ID: { value: ID, hosts: [ALLOWED], parameter: 'client_id' },
    FORM_KEY: { value: SECRET, hosts: [ALLOWED], parameter: 'client_secret' },
    OPEN_ID: { value: ID },
    OPEN_SECRET: { value: SECRET },
  };
  for (const [name, secret] of Object.entries(secrets))
    await tenant.api('PUT', `/secrets/${name}`, secret, tenant.site.adminToken);
  shop = await deploy('shop');
});

beforeEach(() => {
  [issued, proof, isAccepted] = [[], 'escaped', () => true];
});

afterAll(() => api[Symbol.asyncDispose]());

test('two sealed secrets get one token, which calls share and nobody is shown', async () => {
  const shown = await Promise.all([1, 2, 3].map(() => shop.call('cached')));
  await shop.text('cached');
  expect(issued.map(String)).toEqual(['grant_type=client_credentials&scope=cached&audience=shop']);
  expect(api.requests.at(-1)!.headers.authorization).toBe(`Bearer access-token-${count}`);
  expect(shown.map(({ body }) => body.result.content[0].text)).toEqual(
    Array(3).fill('{"seen":"Bearer [redacted]"}'),
  );
  expect(JSON.stringify(shown.map(({ body }) => body))).not.toContain('access-token');
});

test('a token is not used past its time', async () => {
  await shop.text('brief');
  await shop.text('brief');
  expect(issued).toHaveLength(2);
});

test('a token that the API refuses is replaced, and the call succeeds', async () => {
  await shop.text('revoked');
  const revoked = count;
  isAccepted = (token) => token !== `Bearer access-token-${revoked}`;
  expect((await shop.call('revoked')).body.result.isError).toBeFalsy();
  expect(issued).toHaveLength(2);
});

test('a second refusal is the result, and its trace holds no token or secret', async () => {
  isAccepted = () => false;
  const management = new Endpoint(`${tenant.site.url}/v1/mcp`, tenant.token);
  const called = await management.call('call_server', { slug: 'shop', tool: 'refused' });
  const { result, trace_id } = called.body.result.structuredContent;
  expect(result.content[0].text).toContain('HTTP 401');
  expect(issued).toHaveLength(2);
  const trace = JSON.stringify((await tenant.api('GET', `/traces/${trace_id}`)).body);
  expect(trace).toContain('/token');
  expect(trace).not.toMatch(/access-token|client\W+secret/);
});

test('a provider that does not unescape Basic credentials gets them plain', async () => {
  proof = 'plain';
  await shop.text('plain');
  expect(issued).toHaveLength(1);
});

test("a provider's refusal names the cause and the secrets, but no value", async () => {
  proof = 'none';
  expect(textOf(await shop.call('wrong'))).toMatch(
    /HTTP 401, invalid_client: \[redacted\]\. Check the secrets SHOP_APP_CLIENT_ID and SHOP_APP_CLIENT_SECRET/,
  );
});

test('sealed secrets go in the body, if the provider takes nothing else', async () => {
  proof = 'body';
  await shop.text('form');
  expect(issued).toHaveLength(1);
});

test('so do those that the deploy names, if they are sealed for those fields', async () => {
  proof = 'body';
  const named = await deploy('named', {
    credentials: { 'app.client_id': 'FORM_ID', 'app.client_secret': 'FORM_KEY' },
  });
  await named.text('cached');
  expect(issued).toHaveLength(1);
});

test('the token request is held to the egress rules', async () => {
  await using inside = await mockServer(undefined, FORBIDDEN);
  const credentials = { 'app.client_id': 'OPEN_ID', 'app.client_secret': 'OPEN_SECRET' };
  const server = await deploy('inward', { token_url: inside.url, credentials });
  expect(textOf(await server.call('cached'))).toMatch(/No OAuth token.*refused/);
  expect(inside.requests).toEqual([]);
});

import { exportJWK, generateKeyPair, type GenerateKeyPairResult, SignJWT } from 'jose';
import type { Endpoint } from '../support/endpoint.ts';
import { request } from '../support/http.ts';
import { FORBIDDEN, type MockServer, mockServer } from '../support/mock-server.ts';
import { challengeOf, SHOP, statusWith, whoami } from '../support/oauth.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

let keys: GenerateKeyPairResult;
let issuer: MockServer;
let tenant: Tenant;
let server: Endpoint;

beforeAll(async () => {
  keys = await generateKeyPair('ES256');
  const jwks = { keys: [await exportJWK(keys.publicKey)] };
  issuer = await mockServer(({ url }, response) => {
    const metadata = { issuer: issuer.url, jwks_uri: `${issuer.url}/keys` };
    const body = { '/keys': jwks, '/.well-known/oauth-authorization-server': metadata }[url!];
    response.writeHead(body ? 200 : 404).end(JSON.stringify(body));
  });
  tenant = await newTenant();
  server = await tenant.deploy(SHOP, { identity_provider: { issuer: issuer.url } });
});
afterAll(() => issuer[Symbol.asyncDispose]());

const sign = (claims: object = {}, { privateKey } = keys) =>
  new SignJWT({
    iss: issuer.url,
    aud: server.url,
    sub: 'ada',
    exp: Math.floor(Date.now() / 1000) + 600,
    ...claims,
  })
    .setProtectedHeader({ alg: 'ES256' })
    .sign(privateKey);

test("the server's metadata names the issuer, and asks for none of Berth's scopes", async () => {
  const challenge = challengeOf(await server.as(undefined).call('whoami'));
  expect(challenge.scope).toBeUndefined();
  expect((await request('GET', challenge.resource_metadata!)).body).toMatchObject({
    authorization_servers: [issuer.url],
    scopes_supported: ['orders:read', 'orders:write'],
  });
});

test("tool code sees the provider's person, with the tenant's scopes and never manage", async () => {
  const token = await sign({ name: 'Ada', email: 'ada@example.com', scope: 'manage orders:read' });
  expect(await whoami(server, token)).toEqual({
    id: 'external-ada',
    kind: 'external',
    name: 'Ada',
    email: 'ada@example.com',
    scopes: ['mcp', 'orders:read'],
  });
  expect(challengeOf(await server.as(token).call('refund'))).toMatchObject({
    error: 'insufficient_scope',
    scope: 'orders:write',
  });
  expect(await server.as(await sign({ scp: ['orders:write'] })).text('refund')).toBe('refunded');
  expect(issuer.requests.filter(({ url }) => url === '/keys')).toHaveLength(1);
  expect([
    (await tenant.api('GET', '/v1/me', undefined, token)).status,
    await statusWith(server, tenant.token),
  ]).toEqual([401, 200]);
});

test.each([
  ['"aud"', () => sign({ aud: `${server.url}-other` })],
  ['"iss"', () => sign({ iss: 'https://other.example.com' })],
  ['"exp"', () => sign({ exp: undefined })],
  ['"sub"', () => sign({ sub: 'a\0b' })],
  ['expired', () => sign({ exp: Math.floor(Date.now() / 1000) - 1 })],
  ['signature', async () => sign({}, await generateKeyPair('ES256'))],
])('a bad token is refused, and told %s', async (cause, token) => {
  const { status, body } = await server.as(await token()).call('whoami');
  expect([status, body.error.message]).toEqual([401, expect.stringContaining(cause)]);
});

test('an audience and a key set can be given, and a deploy without the provider ends its streams', async () => {
  const identity_provider = {
    issuer: 'https://issuer.test',
    audience: 'api://shop',
    jwks_uri: `${issuer.url}/keys`,
  };
  const token = await sign({ iss: identity_provider.issuer, aud: 'api://shop' });
  const other = (await tenant.deploy(SHOP, { slug: 'other', identity_provider })).as(token);
  const stream = await (await other.initialize()).fetch('GET');
  expect([stream.status, await statusWith(server, token)]).toEqual([200, 401]);
  await tenant.deploy(SHOP, { slug: 'other' });
  await stream.text();
  expect(await statusWith(other, token)).toBe(401);
});

test('keys are fetched only where the guard allows, and plain http is refused at deploy', async () => {
  await using inside = await mockServer(undefined, FORBIDDEN);
  const guarded = await tenant.deploy(SHOP, { slug: 'guarded', identity_provider: { issuer: inside.url } });
  const { status, body } = await guarded.as(await sign({ iss: inside.url, aud: guarded.url })).call('whoami');
  expect([status, body.error.message, inside.requests]).toEqual([
    502,
    expect.stringContaining('could not be read'),
    [],
  ]);
  const refused = await tenant.tryDeploy(SHOP, { identity_provider: { issuer: 'http://issuer.test' } });
  expect(refused.body.detail).toContain('identity_provider.issuer: must be an https:// URL');
});

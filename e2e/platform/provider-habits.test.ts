/** Providers as they are found in companies, both for sign-in and as a server's own. */
import { request } from '../support/http.ts';
import { mockServer } from '../support/mock-server.ts';
import { challengeOf, SHOP, statusWith, whoami } from '../support/oauth.ts';
import { newEmail, Visitor } from '../support/people.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { type Habits, type SignInProvider, signInProvider } from '../support/sign-in-provider.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const OPENID = '/.well-known/openid-configuration';
const DIRECTORY = '11111111-2222-3333-4444-555555555555';
const OTHER_DIRECTORY = '99999999-2222-3333-4444-555555555555';

const B2C: Habits = {
  discovery: `/acme/B2C_1_in/v2.0${OPENID}`,
  issuer: `/${DIRECTORY}/v2.0/`,
  omitsAccessToken: true,
  userinfo: 500,
};
const B2C_BY_QUERY: Habits = { ...B2C, discovery: `/acme/v2.0${OPENID}?p=B2C_1_in`, policy: '?p=B2C_1_in' };
const ENTRA: Habits = { discovery: `/common/v2.0${OPENID}`, issuer: '/{tenantid}/v2.0' };

let tenant: Tenant;
const operate = (method: string, path: string, body?: object) =>
  tenant.api(method, `/v1/tenants/${tenant.id}${path}`, body, tenant.site.adminToken);
beforeAll(async () => {
  tenant = await newTenant();
  await operate('PUT', '/join-rule', { groups: ['support'] });
});

const setUp = (provider: SignInProvider, settings: object = {}) =>
  operate('PUT', '/provider', { ...provider.settings, ...settings });

/** Resolves to who is then signed in, or to what the sign-in page says. */
async function signIn(
  provider: SignInProvider,
  claims: object,
): Promise<{ name?: string; failure?: string }> {
  const visitor = new Visitor(tenant.site);
  const [, query] = (await provider.signIn(visitor, claims, { tenant: tenant.slug })).split('?');
  return (await visitor.api('GET', query ? `/v1/sign-in/options?${query}` : '/v1/me')).body;
}

const agent = (more: object = {}) => ({
  sub: crypto.randomUUID(),
  email: newEmail(),
  groups: ['/support'],
  ...more,
});
const from = ({ url }: SignInProvider, tid: string) => ({ tid, iss: `${url}/${tid}/v2.0` });

const guardedBy = (identity_provider: object) =>
  tenant.deploy(SHOP, { identity_provider: { audience: 'berth', ...identity_provider } });

const metadataOf = async ({ url }: { url: string }) =>
  (await request('GET', url.replace('/mcp/', '/.well-known/oauth-protected-resource/mcp/'))).body;

describe.each<[string, Habits, given: string, published: string]>([
  ['B2C by its discovery URL', B2C, B2C.discovery!, '/acme/B2C_1_in/v2.0'],
  ['B2C by its authority', B2C, '/acme/B2C_1_in/v2.0/', '/acme/B2C_1_in/v2.0/'],
  ['B2C with the policy in the query', B2C_BY_QUERY, B2C_BY_QUERY.discovery!, '/acme/B2C_1_in/v2.0'],
  ["Entra's common endpoint", ENTRA, '/common/v2.0', '/common/v2.0'],
  ["Entra's issuer with {tenantid}", ENTRA, '/{tenantid}/v2.0', '/common/v2.0'],
  ['an issuer whose slash was left out', { issuer: '/' }, '', '/'],
  [
    'an issuer that was given a slash',
    { issuer: '/realm', discovery: `/realm${OPENID}` },
    '/realm/',
    '/realm',
  ],
])('%s', (_name, habits, given, published) => {
  let provider: SignInProvider;
  beforeAll(async () => (provider = await signInProvider(undefined, habits)));
  afterAll(() => provider[Symbol.asyncDispose]());
  const person = () => agent(habits === ENTRA ? from(provider, DIRECTORY) : {});

  test('signs people in, also once what is shown of it has been saved again', async () => {
    const { redirect_uri: _, ...shown } = (await setUp(provider, { issuer: provider.url + given })).body;
    expect(shown.issuer).toBe(provider.url + habits.issuer);
    expect((await setUp(provider, shown)).body).toMatchObject(shown);
    const claims = person();
    expect(await signIn(provider, claims)).toMatchObject({ name: claims.email });
  });

  test("is a server's provider, at an address where clients find its metadata", async () => {
    const server = await guardedBy({ issuer: provider.url + given });
    const sendWith = async (claims: object) =>
      (await server.as(await provider.sign(claims)).send('server/discover')).status;
    expect(await sendWith(person())).toBe(200);
    expect(await sendWith({ ...person(), iss: `${provider.url}/other` })).toBe(401);
    expect((await metadataOf(server)).authorization_servers).toEqual([provider.url + published]);
  });
});

describe("Entra's directories", () => {
  let provider: SignInProvider;
  beforeAll(async () => (provider = await signInProvider(undefined, ENTRA)));
  afterAll(() => provider[Symbol.asyncDispose]());

  test("do not share subjects, and a token's issuer must be its own directory", async () => {
    await setUp(provider, { issuer: `${provider.url}/common/v2.0` });
    await signIn(provider, agent({ sub: 'same', ...from(provider, DIRECTORY) }));
    const stranger = agent({ sub: 'same', groups: [], ...from(provider, OTHER_DIRECTORY) });
    expect((await signIn(provider, stranger)).failure).toContain('has no account here');
    expect((await signIn(provider, { ...stranger, tid: DIRECTORY })).failure).toContain('"iss"');

    const server = await guardedBy({ issuer: `${provider.url}/common/v2.0` });
    expect((await whoami(server, await provider.sign(stranger))).id).toContain(
      `external-${OTHER_DIRECTORY}/same`,
    );
    expect(await statusWith(server, await provider.sign({ ...stranger, tid: DIRECTORY }))).toBe(401);
  });

  test('are narrowed to the one that the issuer names', async () => {
    const settings = { issuer: from(provider, DIRECTORY).iss, discovery_url: provider.url + ENTRA.discovery };
    const [own, other] = [agent(from(provider, DIRECTORY)), agent(from(provider, OTHER_DIRECTORY))];
    await setUp(provider, settings);
    expect(await signIn(provider, own)).toMatchObject({ name: own.email });
    expect((await signIn(provider, other)).failure).toContain('"iss"');

    const server = await guardedBy(settings);
    expect((await server.as(await provider.sign(own)).send('server/discover')).status).toBe(200);
    expect(await statusWith(server, await provider.sign(other))).toBe(401);
  });
});

test("a server takes ADFS's access tokens, which have an issuer of their own", async () => {
  const iss = 'http://adfs.acme.example/adfs/services/trust';
  await using provider = await signInProvider(undefined, { metadata: { access_token_issuer: iss } });
  const server = await guardedBy({ issuer: provider.url });
  expect((await server.as(await provider.sign({ sub: 'ada', iss })).send('server/discover')).status).toBe(
    200,
  );
});

test('metadata that is missing, or names an issuer elsewhere, is refused with the remedy', async () => {
  const habits = { metadata: { issuer: 'https://elsewhere.example' } };
  await using provider = await signInProvider(undefined, habits);
  expect((await setUp(provider)).body.detail).toMatch(
    /another issuer, "https:..elsewhere.example".*discovery_url/,
  );
  expect((await setUp(provider, { issuer: `${provider.url}/gone` })).body.detail).toMatch(
    /status 404.*discovery_url/,
  );
});

test('a provider whose issuer changes signs nobody in until it is set again', async () => {
  const metadata = {};
  await using provider = await signInProvider(undefined, { metadata });
  await setUp(provider);
  Object.assign(metadata, { issuer: `${provider.url}/new` });
  const { body } = await new Visitor(tenant.site).api('POST', '/v1/sign-in/provider', {
    tenant: tenant.slug,
  });
  expect(body.detail).toContain('its issuer has changed');
});

test("an ID token that the provider's keys did not sign is refused", async () => {
  await using other = await signInProvider();
  await using provider = await signInProvider(undefined, { metadata: { jwks_uri: `${other.url}/jwks` } });
  await setUp(provider);
  expect((await signIn(provider, agent())).failure).toContain('signature');
});

describe('userinfo', () => {
  async function signInWith(userinfo: Habits['userinfo'], claims: object) {
    await using provider = await signInProvider(undefined, { userinfo });
    await setUp(provider);
    return await signIn(provider, claims);
  }

  test.each([401, 403, 503, 200, { sub: 'another', email: 'eve@acme.example' }])(
    'that answers %j is done without',
    async (userinfo) => {
      const upn = newEmail();
      expect(await signInWith(userinfo, agent({ email: undefined, upn }))).toMatchObject({ name: upn });
    },
  );

  test('gives what the ID token lacks', async () => {
    const claims = agent();
    expect(await signInWith(claims, { sub: claims.sub })).toMatchObject({ name: claims.email });
  });

  test.each([
    [401, /has no account here.*userinfo endpoint failed: it answered with status 401/],
    [503, /did not sign you in: its userinfo endpoint failed: it answered with status 503/],
  ])('that answers %d is named when the ID token was not enough', async (status, reason) => {
    expect((await signInWith(status, { sub: 'bare' })).failure).toMatch(reason);
  });
});

describe('identity_provider.scopes', () => {
  const scopes = ['api://shop/use', 'api://shop/orders:write', 'offline_access'];

  test('are published and challenged for by every kind of server', async () => {
    await using provider = await signInProvider();
    await using remote = await modernRemote();
    await using api = await mockServer();
    const document = {
      openapi: '3.1.0',
      info: { title: 'Shop', version: '1' },
      servers: [{ url: api.url }],
      paths: {
        '/orders': { get: { operationId: 'orders', responses: { 200: { description: 'The orders' } } } },
      },
    };
    const identity_provider = { issuer: provider.url, scopes };
    for (const kind of [
      { slug: 'remote', remote: { url: remote.url } },
      { slug: 'rest', openapi: { document } },
      { slug: 'both', compose: { servers: ['rest'] } },
    ]) {
      const server = await tenant.deploy({}, { files: undefined, ...kind, identity_provider });
      expect((await metadataOf(server)).scopes_supported).toEqual(scopes);
      expect(challengeOf(await server.as(undefined).send('tools/list')).scope).toBe(scopes.join(' '));
    }
  });

  test("join a kit server's own, and stand for those that they end in", async () => {
    await using provider = await signInProvider();
    const server = await guardedBy({ issuer: provider.url, scopes });
    const caller = server.as(await provider.sign({ sub: 'ada', scp: 'use' }));
    expect((await metadataOf(server)).scopes_supported).toEqual([...scopes, 'orders:read']);
    expect(challengeOf(await caller.call('orders')).scope).toBe(`${scopes.join(' ')} orders:read`);
    expect(challengeOf(await caller.call('refund')).scope).toBe(scopes.join(' '));
  });

  test('cannot break out of the challenge', async () => {
    const identity_provider = { issuer: 'https://issuer.test', scopes: ['a", error="b'] };
    expect((await tenant.tryDeploy(SHOP, { identity_provider })).body.detail).toContain(
      'identity_provider.scopes[0]',
    );
  });
});

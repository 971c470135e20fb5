import { read, request } from '../support/http.ts';
import {
  CALLBACK,
  challengeOf,
  consentAt,
  decide,
  OAuthClient,
  openShop,
  SHOP,
  statusWith,
  tryRegister,
  whoami,
} from '../support/oauth.ts';
import type { Endpoint } from '../support/endpoint.ts';
import { sharedSite } from '../support/platform.ts';

const site = sharedSite();
let shop: Awaited<ReturnType<typeof openShop>>;
let second: Endpoint;
let client: OAuthClient;
beforeAll(async () => {
  shop = await openShop();
  second = await shop.tenant.deploy(SHOP, { slug: 'second' });
  client = await OAuthClient.register(site);
});

const get = (path: string) => request('GET', site.url + path);
const visit = (fields: Record<string, string | undefined>) =>
  shop.person.api('GET', client.url({ resource: shop.server.url, ...fields }));

describe('discovery', () => {
  test("a 401 points to the server's metadata, and one that does not exist reads the same", async () => {
    for (const url of [shop.server.url, `${shop.server.url}-not`]) {
      const challenge = challengeOf(await request('POST', `${url}/`, undefined, {}));
      const resource_metadata = `${site.url}/.well-known/oauth-protected-resource${new URL(url).pathname}`;
      expect(challenge).toEqual({ realm: 'berth', scope: 'mcp', resource_metadata });
      expect((await request('GET', resource_metadata)).body).toMatchObject({
        resource: url,
        authorization_servers: [site.url],
      });
    }
    expect(challengeOf(await shop.server.as('wrong').call('whoami')).error).toBe('invalid_token');
    expect((await get('/.well-known/oauth-protected-resource/elsewhere')).status).toBe(404);
  });

  test.each(['oauth-authorization-server', 'openid-configuration'])(
    "%s is at the root and before a server's path",
    async (name) => {
      const { body } = await get(`/.well-known/${name}`);
      expect(body).toMatchObject({
        issuer: site.url,
        code_challenge_methods_supported: ['S256'],
        response_types_supported: ['code'],
        grant_types_supported: ['authorization_code', 'refresh_token', 'client_credentials'],
        client_id_metadata_document_supported: true,
        authorization_response_iss_parameter_supported: true,
      });
      expect((await get(`/.well-known/${name}${new URL(shop.server.url).pathname}`)).body).toEqual(body);
    },
  );

  test.each([
    ['GET', '/.well-known/oauth-protected-resource'],
    ['GET', '/.well-known/oauth-authorization-server'],
    ['POST', '/oauth/register'],
    ['POST', '/oauth/token'],
    ['POST', '/oauth/revoke'],
  ])('a page of any origin may %s %s', async (method, path) => {
    const headers = {
      origin: 'https://other.example.com',
      'access-control-request-headers': 'mcp-protocol-version',
    };
    const preflight = await fetch(site.url + path, { method: 'OPTIONS', headers });
    expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([
      204,
      'mcp-protocol-version',
    ]);
    const answer = await read(await fetch(site.url + path, { method, headers }));
    expect([answer.status < 500, answer.headers.get('access-control-allow-origin')]).toEqual([true, '*']);
  });
});

describe('redirects', () => {
  test('a loopback client may come with any port, and with no other path', async () => {
    const redirect_uri = 'http://localhost:49152/callback';
    const answer = await client.allowedBy(shop.person, {
      resource: shop.server.url,
      redirect_uri,
      state: 's',
    });
    expect(answer.origin + answer.pathname).toBe(redirect_uri);
    expect(Object.fromEntries(answer.searchParams)).toEqual({
      code: expect.any(String),
      state: 's',
      iss: site.url,
    });
    expect((await client.redeem(answer, { redirect_uri })).status).toBe(200);
    const refused = await visit({ redirect_uri: 'http://localhost:49152/other' });
    expect([refused.status, refused.headers.get('location'), refused.body]).toEqual([
      400,
      null,
      expect.stringContaining('redirect_uri'),
    ]);
  });

  test("an app's own scheme is accepted, and shown", async () => {
    const redirect_uri = 'cursor://anysphere.cursor-mcp/oauth/callback';
    const app = await OAuthClient.register(site, { redirect_uris: [redirect_uri], scope: 'anything' });
    const consent = await consentAt(shop.person, app.url({ resource: shop.server.url, redirect_uri }));
    expect((await shop.person.api('GET', consent)).body.redirect_host).toBe('cursor://');
    expect((await decide(shop.person, consent)).href).toContain(`${redirect_uri}?code=`);
  });

  test.each([
    'javascript:alert(1)',
    'data:text/html,x',
    'file:///x',
    'vbscript:x',
    'http://example.com/cb',
    'nowhere',
  ])('%s is refused', async (uri) => {
    expect((await tryRegister(site, { redirect_uris: [uri] })).body.error).toBe('invalid_redirect_uri');
  });
});

describe('requests', () => {
  test.each([
    ['no PKCE', { code_challenge: undefined, code_challenge_method: undefined }, 'invalid_request'],
    ['plain PKCE', { code_challenge_method: 'plain' }, 'invalid_request'],
    ["another site's resource", { resource: 'https://example.com/mcp/a/b/c' }, 'invalid_target'],
    ['prompt=none', { prompt: 'none' }, 'consent_required'],
  ])('%s is refused at the redirect, with iss', async (_name, fields, error) => {
    const { searchParams } = new URL((await visit(fields)).headers.get('location')!);
    expect([searchParams.get('error'), searchParams.get('iss')]).toEqual([error, site.url]);
  });

  test('a client with a secret needs that, PKCE and the right verifier', async () => {
    const { server, person } = shop;
    const app = await OAuthClient.register(site, { token_endpoint_auth_method: 'client_secret_post' });
    const bare = app.url({
      resource: server.url,
      code_challenge: undefined,
      code_challenge_method: undefined,
    });
    expect((await person.api('GET', bare)).headers.get('location')).toContain(
      `${CALLBACK}?error=invalid_request`,
    );
    const answer = await app.allowedBy(person, { resource: server.url });
    expect((await app.redeem(answer, { client_secret: 'wrong' })).body.error).toBe('invalid_client');
    expect((await app.redeem(answer, { code_verifier: 'x'.repeat(43) })).body.error).toBe('invalid_grant');
    expect((await app.redeem(answer)).status).toBe(200);
  });

  test('what a client asks of OpenID Connect out of habit is ignored', async () => {
    const fields = {
      resource: shop.server.url,
      scope: 'openid offline_access profile',
      nonce: 'n',
      prompt: 'login consent',
    };
    const { body } = await client.redeem(await client.allowedBy(shop.person, fields));
    expect([body.scope, body.id_token]).toEqual(['mcp', undefined]);
    expect((await client.refresh(body.refresh_token, { scope: 'mcp offline_access' })).status).toBe(200);
  });

  test.each([
    [{ grant_types: ['client_credentials'] }, "a Berth token's id"],
    [{ client_name: 'x'.repeat(20_000) }, 'client_metadata_bytes'],
    [{ redirect_uris: 'one' }, 'redirect_uris must be an array'],
  ])('a bad registration is told why (%#)', async (metadata, cause) => {
    const { status, body } = await tryRegister(site, metadata);
    expect([status, body.error_description]).toEqual([400, expect.stringContaining(cause)]);
  });

  test('a NUL in a request is refused or kept, and breaks nothing', async () => {
    expect((await visit({ client_id: 'a\0b' })).status).toBe(400);
    const app = await OAuthClient.register(site, { client_name: 'a\0b' });
    const answer = await app.allowedBy(shop.person, { resource: shop.server.url, state: '\0' });
    expect(answer.searchParams.get('state')).toBe('\0');
  });
});

describe('resource', () => {
  test('a trailing slash is normalised, and the token is good at that server alone', async () => {
    const { server, person, tenant } = shop;
    const resource = `${server.url}/`;
    const { body } = await client.redeem(await client.allowedBy(person, { resource }), { resource });
    expect([
      await statusWith(server, body.access_token),
      await statusWith(second, body.access_token),
    ]).toEqual([200, 401]);
    expect(await statusWith((await openShop()).server, body.access_token)).toBe(401);
    expect((await tenant.api('GET', '/v1/me', undefined, body.access_token)).status).toBe(401);
    expect(await statusWith(server, body.refresh_token)).toBe(401);
    expect((await client.refresh(body.refresh_token, { resource: second.url })).body.error).toBe(
      'invalid_target',
    );
    expect((await client.refresh(body.refresh_token, { resource })).status).toBe(200);
  });

  test('two at once are refused', async () => {
    const { headers } = await shop.person.api(
      'GET',
      `${client.url({ resource: shop.server.url })}&resource=${second.url}`,
    );
    expect(headers.get('location')).toContain('error=invalid_target');
  });

  test.each([
    ['is left out', undefined],
    ['has lost its path', `${site.url}/`],
  ])('when it %s, the person picks one server', async (_name, resource) => {
    const { server, person } = shop;
    const consent = await consentAt(person, client.url({ resource }));
    const { choices } = (await person.api('GET', consent)).body;
    expect(choices.map(({ url }: Endpoint) => url)).toEqual([server.url, second.url]);
    expect((await person.api('POST', consent, { allow: true })).body.detail).toContain('pick one');
    expect((await person.api('POST', consent, { allow: true, choice: 'other' })).status).toBe(400);
    const { body } = await client.redeem(
      await decide(person, consent, { allow: true, choice: choices[1].id }),
      { resource },
    );
    expect((await whoami(second, body.access_token)).id).toBe(person.me.id);
    expect(await statusWith(server, body.access_token)).toBe(401);
  });
});

test('a redirect URI that is no text is refused', async () => {
  const { body } = await tryRegister(site, { redirect_uris: [{ toString: 1 }] });
  expect(body.error).toBe('invalid_redirect_uri');
});

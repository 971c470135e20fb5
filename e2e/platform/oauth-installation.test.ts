import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { eventually } from '@berth/db/testing';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { selfSigned } from '../support/certificate.ts';
import { at } from '../support/cluster.ts';
import { eventsOf, request } from '../support/http.ts';
import { ALLOWED, FORBIDDEN, mockServer } from '../support/mock-server.ts';
import {
  audited,
  CALLBACK,
  consentAt,
  decide,
  OAuthClient,
  openShop,
  SHOP,
  statusWith,
  tryRegister,
  within,
} from '../support/oauth.ts';
import { Visitor } from '../support/people.ts';
import { freePort, TestPlatform } from '../support/platform.ts';
import { signInProvider } from '../support/sign-in-provider.ts';
import { newTenant } from '../support/tenant.ts';

/** Only a name: every request goes straight to the platform, as it would from a TLS proxy. */
const PUBLIC_URL = 'https://berth.test';

let site: TestPlatform;
let shop: Awaited<ReturnType<typeof openShop>>;
let publisher: Server;
const documents = new Map<string, object>();

beforeAll(async () => {
  const certificate = await selfSigned(ALLOWED);
  publisher = createServer(certificate, ({ url }, response) => {
    const document = documents.get(url!);
    response.writeHead(document ? 200 : 404).end(JSON.stringify(document));
  }).listen(0, ALLOWED);
  await once(publisher, 'listening');
  site = await TestPlatform.create({
    BERTH_PUBLIC_URL: PUBLIC_URL,
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_LIMIT_ACCESS_TOKEN_MS: '3000',
    BERTH_LIMIT_REFRESH_RACE_MS: '1',
    BERTH_LIMIT_NEW_CLIENTS: '2',
    BERTH_LIMIT_REGISTRATIONS_PER_HOUR: '12',
    // Pruning runs this often.
    BERTH_LIMIT_TASK_RETENTION_MS: '1000',
  });
  const authority = join(site.storage.dataDir, 'publisher.pem');
  await writeFile(authority, certificate.cert);
  shop = await openShop([], await site.start({ NODE_EXTRA_CA_CERTS: authority }));
});
afterAll(() => Promise.all([site.remove(), publisher[Symbol.asyncDispose]()]));

const published = (path: string) => `https://${ALLOWED}:${(publisher.address() as AddressInfo).port}${path}`;

function publish(path: string, metadata: object = {}): OAuthClient {
  documents.set(path, {
    client_id: published(path),
    client_name: 'Published',
    redirect_uris: [CALLBACK],
    ...metadata,
  });
  return new OAuthClient(site, published(path));
}

test('behind a TLS proxy, URLs and cookies follow the public URL and no header', async () => {
  const headers = { 'x-forwarded-host': 'other.test', 'x-forwarded-proto': 'http' };
  const { body } = await shop.person.api(
    'GET',
    '/.well-known/oauth-authorization-server',
    undefined,
    headers,
  );
  expect(body).toMatchObject({ issuer: PUBLIC_URL, token_endpoint: `${PUBLIC_URL}/oauth/token` });
  const begun = await shop.person.api('GET', publish('/proxy.json').url({ resource: shop.server.url }));
  expect(begun.headers.get('location')).toContain(`${PUBLIC_URL}/console/consent/`);
  expect(new Set(begun.headers.getSetCookie().map((line) => /; secure/i.test(line)))).toEqual(
    new Set([true]),
  );
});

describe('a client ID metadata document', () => {
  test('stands in for registration, and its host is shown', async () => {
    const { person, server } = shop;
    const client = publish('/plain.json', { scope: 'files:read' });
    const consent = await consentAt(
      person,
      client.url({ resource: server.url, redirect_uri: 'http://localhost:3118/callback' }),
    );
    expect((await person.api('GET', consent)).body.client).toEqual({
      id: client.id,
      name: 'Published',
      host: new URL(client.id).host,
    });
    const { body } = await client.redeem(await decide(person, consent));
    expect(body).toMatchObject({ scope: 'mcp', refresh_token: expect.any(String) });
  });

  test('that prefers private_key_jwt is held to it, and each assertion is good once', async () => {
    const [own, other] = await Promise.all([generateKeyPair('ES256'), generateKeyPair('ES256')]);
    documents.set('/keys.json', { keys: [await exportJWK(own.publicKey)] });
    const client = publish('/signing.json', {
      token_endpoint_auth_methods_supported: ['private_key_jwt', 'none'],
      jwks_uri: published('/keys.json'),
    });
    const signed = async ({ privateKey }: typeof own) => ({
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: await new SignJWT({
        iss: client.id,
        sub: client.id,
        aud: PUBLIC_URL,
        jti: crypto.randomUUID(),
      })
        .setProtectedHeader({ alg: 'ES256' })
        .setExpirationTime('5m')
        .sign(privateKey),
    });
    const answer = await client.allowedBy(shop.person, { resource: shop.server.url });
    expect((await client.redeem(answer)).body.error).toBe('invalid_client');
    expect((await client.redeem(answer, await signed(other))).body.error).toBe('invalid_client');
    const assertion = await signed(own);
    const { refresh_token } = (await client.redeem(answer, assertion)).body;
    expect((await client.refresh(refresh_token, assertion)).body.error).toBe('invalid_client');
    expect((await client.refresh(refresh_token, await signed(own))).status).toBe(200);
  });

  test("is refused if it is another client's, or at an address that the guard forbids", async () => {
    await using inside = await mockServer(undefined, FORBIDDEN);
    const refusalOf = async (client: OAuthClient) =>
      (await request('GET', client.url({ resource: shop.server.url }))).body;
    expect(await refusalOf(publish('/copy.json', { client_id: published('/plain.json') }))).toContain(
      'does not match',
    );
    expect(
      await refusalOf(new OAuthClient(site, `https://${FORBIDDEN}:${inside.port}/client.json`)),
    ).toContain('BERTH_EGRESS_ALLOW');
  });

  test.each([
    ['a status', () => published('/missing.json'), 'status 404'],
    ['a closed port', async () => `https://${ALLOWED}:${await freePort()}/client.json`, 'ECONNREFUSED'],
  ])('that cannot be fetched for %s is refused with the cause and the remedy', async (_name, idOf, cause) => {
    const client = new OAuthClient(site, await idOf());
    const reason = new RegExp(`${client.id}.*${cause}.*BERTH_CLIENT_METADATA_DOCUMENTS=off`);
    const { body } = await request('GET', client.url({ resource: shop.server.url }));
    expect(body).toMatch(reason);
    expect(body).not.toContain('add it again');
    expect((await client.refresh('unknown')).body.error_description).toMatch(reason);
  });
});

test("someone whom a tenant's join rule lets in becomes its user at consent", async () => {
  await using provider = await signInProvider();
  const [home, colleague] = [await newTenant(site), new Visitor(site)];
  const put = (path: string, body: object) => home.api('PUT', path, body, site.adminToken);
  await put('/v1/provider', provider.settings);
  for (const { id } of [home, shop.tenant]) await put(`/v1/tenants/${id}/join-rule`, { groups: ['staff'] });
  const { url } = (await colleague.api('POST', '/v1/sign-in/provider', { tenant: home.slug })).body;
  await colleague.api('GET', within(provider.approve(url, { sub: 'ada', groups: ['staff'] })));
  expect((await colleague.load()).me.memberships).toHaveLength(1);
  expect((await publish('/joining.json').connect(colleague, shop.server)).scope).toBe('mcp');
  expect((await colleague.load()).me.memberships).toHaveLength(2);
});

test('a late replay of a refresh token revokes the grant', async () => {
  const client = await OAuthClient.register(site);
  const { refresh_token } = await client.connect(shop.person, shop.server);
  const next = (await client.refresh(refresh_token)).body;
  await eventually(async () =>
    expect((await client.refresh(refresh_token)).body.error).toBe('invalid_grant'),
  );
  expect((await client.refresh(next.refresh_token)).body.error).toBe('invalid_grant');
  expect(await audited(shop.tenant, 'grant.replay')).toMatchObject([{ details: { client_id: client.id } }]);
});

test('a stream outlives its access token, which is pruned, and still ends with the grant', async () => {
  const { tenant, person } = shop;
  const client = await OAuthClient.register(site);
  const server = at(site, shop.server);
  const { access_token, refresh_token } = await client.connect(person, shop.server);
  const events = eventsOf(await (await server.as(access_token).initialize()).fetch('GET'));
  await eventually(async () => expect(await statusWith(server, access_token)).toBe(401));
  let kept = refresh_token;
  await eventually(async () => {
    // Revoking another of the grant's tokens has the stream reviewed, and this token read again.
    const { body } = await client.refresh(kept);
    kept = body.refresh_token;
    await client.post('revoke', { token: body.access_token });
    expect((await server.as(access_token).call('whoami')).body.error.message).toContain('not valid here');
  });

  await tenant.deploy(SHOP);
  expect((await events.next()).value.method).toBe('notifications/tools/list_changed');
  await client.post('revoke', { token: kept });
  expect((await Array.fromAsync(events)).filter(({ result }) => result)).toEqual([]);
});

test('registration is bounded, and a flood forgets only clients that nobody has allowed', async () => {
  const [allowed, unused] = [await OAuthClient.register(site), await OAuthClient.register(site)];
  const { refresh_token } = await allowed.connect(shop.person, shop.server);
  const answers = [];
  // A new hour may begin once among these.
  for (let count = 0; count < 25; count++) answers.push(await tryRegister(site));
  expect(answers.find(({ status }) => status === 429)?.body.error_description).toContain(
    '12 (registrations_per_hour)',
  );
  expect((await unused.refresh('any')).body.error).toBe('invalid_client');
  expect((await allowed.refresh(refresh_token)).status).toBe(200);
  expect(site.stdout + site.stderr).not.toMatch(/berth_(oauth|renew)_|oidc-provider/);
});

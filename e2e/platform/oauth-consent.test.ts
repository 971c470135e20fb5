import { audited, challengeOf, consentAt, decide, OAuthClient, openShop, whoami } from '../support/oauth.ts';
import { newMember, Visitor } from '../support/people.ts';
import { sharedSite } from '../support/platform.ts';
import { newTenant } from '../support/tenant.ts';

const site = sharedSite();
let shop: Awaited<ReturnType<typeof openShop>>;
let client: OAuthClient;
beforeAll(async () => void (shop = await openShop(['orders:read', 'orders:write'])));
beforeEach(async () => void (client = await OAuthClient.register(site)));

const asOperator = (method: string, path: string, body?: object) =>
  shop.tenant.api(method, path, body, site.adminToken);
const memberPath = ({ me }: Visitor) => `/v1/tenants/${shop.tenant.id}/members/${me.id}`;
const grantsOf = async (person: Visitor) => (await person.api('GET', '/v1/me/grants')).body.data;

describe('consent', () => {
  test('shows what is asked and withheld, and a denial reaches the client and the audit log', async () => {
    const { tenant, server } = shop;
    const person = await newMember(tenant, 'user', ['orders:read']);
    const url = client.url({ resource: server.url, scope: 'orders:read orders:write' });
    expect((await person.api('GET', url)).headers.get('location')).toMatch(
      new RegExp(`/console/consent/[\\w-]+\\?tenant=${tenant.slug}$`),
    );
    const consent = await consentAt(person, url);
    expect((await person.api('GET', consent)).body).toEqual({
      client: { id: client.id, name: 'Test client', host: null },
      server: { url: server.url, name: 'app', tenant: tenant.slug },
      redirect_host: 'localhost',
      scopes: ['mcp', 'orders:read'],
      withheld: ['orders:write'],
      obstacle: null,
    });
    const { searchParams } = await decide(person, consent, { allow: false });
    expect([searchParams.get('error'), searchParams.get('iss')]).toEqual(['access_denied', site.url]);
    expect(await audited(tenant, 'consent.deny')).toMatchObject([
      { actor: `person:${person.me.id}`, target: 'server:app' },
    ]);
    expect([(await person.api('GET', consent)).status, await grantsOf(person)]).toEqual([410, []]);
  });

  test('a viewer cannot allow it, and an outsider learns nothing of the server', async () => {
    const obstacle = async (person: Visitor, resource: string) => {
      const consent = await consentAt(person, client.url({ resource }));
      expect((await person.api('POST', consent, { allow: true })).status).toBe(403);
      return (await person.api('GET', consent)).body.obstacle;
    };
    const { url } = shop.server;
    expect(await obstacle(await newMember(shop.tenant, 'viewer'), url)).toContain('you do not hold: mcp');
    const outsider = await newMember(await newTenant(), 'owner');
    expect(await obstacle(outsider, url)).toBe(await obstacle(outsider, `${url}-not`));
  });

  test('is given and collected only in the browser that began it, by one person', async () => {
    const [{ person, server }, elsewhere] = [shop, new Visitor(site)];
    const consent = await consentAt(elsewhere, client.url({ resource: server.url }));
    expect((await elsewhere.api('GET', consent)).status).toBe(401);
    expect((await person.api('POST', consent, { allow: true })).status).toBe(410);

    const { url } = (
      await person.api('POST', await consentAt(person, client.url({ resource: server.url })), { allow: true })
    ).body;
    for (const [name, value] of person.cookies)
      if (!name.includes('login')) elsewhere.cookies.set(name, value);
    expect((await elsewhere.api('GET', url)).headers.get('location')).toContain('error=access_denied');
  });

  test('leaves no session behind: the next request is put to the person again', async () => {
    await client.connect(shop.person, shop.server);
    expect(
      [...shop.person.cookies.keys()].filter((name) => !/^berth-(login|consent|resume)/.test(name)),
    ).toEqual([]);
    expect(await consentAt(shop.person, client.url({ resource: shop.server.url }))).toContain(
      '/v1/consents/',
    );
  });
});

describe('scopes', () => {
  test('a step-up keeps the earlier ones, in the challenge and in the grant', async () => {
    const { server, person } = shop;
    const { access_token } = await client.connect(person, server, 'orders:read');
    const refused = await server.as(access_token).call('refund');
    expect([refused.status, challengeOf(refused)]).toEqual([
      403,
      {
        error: 'insufficient_scope',
        scope: 'mcp orders:read orders:write',
        resource_metadata: expect.stringContaining('/app'),
      },
    ]);
    expect((await client.connect(person, server, 'orders:write')).scope).toBe('mcp orders:read orders:write');
  });

  test("an owner's token holds none of Berth's but mcp", async () => {
    const owner = await newMember(shop.tenant, 'owner');
    const { access_token } = await client.connect(
      owner,
      shop.server,
      'manage read secrets:write orders:read',
    );
    expect((await whoami(shop.server, access_token)).scopes).toEqual(['mcp', 'orders:read']);
  });

  test('one that the member loses leaves the token at once, with no challenge to loop on', async () => {
    const person = await newMember(shop.tenant, 'user', ['orders:read']);
    const server = shop.server.as((await client.connect(person, shop.server, 'orders:read')).access_token);
    expect(await server.text('orders')).toBe('listed');
    await asOperator('PATCH', memberPath(person), { scopes: [] });
    const refused = await server.call('orders');
    expect([refused.status, challengeOf(refused)]).toEqual([403, {}]);
  });
});

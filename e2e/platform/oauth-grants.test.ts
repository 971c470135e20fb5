import { audited, OAuthClient, openShop, SHOP, statusWith, whoami } from '../support/oauth.ts';
import { invitationTo, newMember, secretOf, type Visitor } from '../support/people.ts';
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

describe('a grant', () => {
  test('is listed for its person alone, and revoking it ends its tokens and streams', async () => {
    const { tenant, server } = shop;
    const person = await newMember(tenant, 'user');
    const tokens = await client.connect(person, server);
    const stream = await (await server.as(tokens.access_token).initialize()).fetch('GET');
    const [grant] = await grantsOf(person);
    expect(grant).toMatchObject({
      client: { id: client.id },
      server: { url: server.url },
      scopes: ['mcp'],
      last_used_at: expect.any(String),
    });
    expect((await shop.person.api('DELETE', `/v1/me/grants/${grant.id}`)).status).toBe(404);
    expect((await person.api('DELETE', `/v1/me/grants/${grant.id}`)).status).toBe(204);
    await stream.text();
    expect(await statusWith(server, tokens.access_token)).toBe(401);
    expect((await client.refresh(tokens.refresh_token)).body.error).toBe('invalid_grant');
    const entries = [(await audited(tenant, 'grant.revoke'))[0], (await audited(tenant, 'consent.allow'))[0]];
    expect(entries.map(({ details }) => details.grant_id)).toEqual([grant.id, grant.id]);
    expect(JSON.stringify(entries)).not.toContain('berth_');
  });

  test('loses one access token, or all with its refresh token, at the revocation endpoint', async () => {
    const { server, person } = shop;
    const first = await client.connect(person, server);
    await (await OAuthClient.register(site)).post('revoke', { token: first.access_token });
    expect(await statusWith(server, first.access_token)).toBe(200);
    await client.post('revoke', { token: first.access_token });
    expect(await statusWith(server, first.access_token)).toBe(401);
    const next = (await client.refresh(first.refresh_token)).body;
    expect(await statusWith(server, next.access_token)).toBe(200);
    await client.post('revoke', { token: next.refresh_token });
    expect(await statusWith(server, next.access_token)).toBe(401);
  });

  test('survives two refreshes that race, but not a code that is used again', async () => {
    const { tenant, server, person } = shop;
    const answer = await client.allowedBy(person, { resource: server.url });
    const { refresh_token } = (await client.redeem(answer)).body;
    const raced = await Promise.all([client.refresh(refresh_token), client.refresh(refresh_token)]);
    raced.push(await client.refresh(refresh_token));
    const statuses = () => Promise.all(raced.map(({ body }) => statusWith(server, body.access_token)));
    expect(await statuses()).toEqual([200, 200, 200]);
    expect((await client.redeem(answer)).body.error).toBe('invalid_grant');
    expect(await statuses()).toEqual([401, 401, 401]);
    expect(await audited(tenant, 'grant.replay')).toMatchObject([{ actor: `client:${client.id}` }]);
  });

  test('goes with its member, and a new invitation does not bring it back', async () => {
    const { tenant, server } = shop;
    const person = await newMember(tenant, 'user');
    const { access_token } = await client.connect(person, server);
    const stream = await (await server.as(access_token).initialize()).fetch('GET');
    await asOperator('DELETE', memberPath(person));
    await stream.text();
    await person.api('POST', '/v1/invitations/accept', {
      secret: secretOf(await invitationTo(tenant, 'user')),
    });
    expect((await person.load()).me.memberships).toHaveLength(1);
    expect([await statusWith(server, access_token), await grantsOf(person)]).toEqual([401, []]);
  });

  test('waits out a suspension of its tenant, which closes its streams', async () => {
    const { tenant, server, person } = await openShop();
    const { access_token } = await client.connect(person, server);
    const stream = await (await server.as(access_token).initialize()).fetch('GET');
    await asOperator('POST', `/v1/tenants/${tenant.id}/suspend`);
    await stream.text();
    expect(await statusWith(server, access_token)).toBe(403);
    await asOperator('POST', `/v1/tenants/${tenant.id}/resume`);
    expect(await statusWith(server, access_token)).toBe(200);
  });

  test('goes with its server, and does not pass to another of the same name', async () => {
    const { tenant, person } = shop;
    const server = await tenant.deploy(SHOP, { slug: 'brief' });
    const { access_token } = await client.connect(person, server);
    expect(await statusWith(server, access_token)).toBe(200);
    await tenant.api('DELETE', '/servers/brief');
    expect(await statusWith(await tenant.deploy(SHOP, { slug: 'brief' }), access_token)).toBe(401);
  });

  test.each(['project', 'tenant', 'person'] as const)(
    'goes with its %s, and its streams close',
    async (what) => {
      const { tenant, server, person } = await openShop();
      // The last project cannot go, and an account that has no other tenant would go too.
      await tenant.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'other' });
      await person.api('POST', '/v1/invitations/accept', {
        secret: secretOf(await invitationTo(shop.tenant, 'user')),
      });
      const { access_token, refresh_token } = await client.connect(person, server);
      const stream = await (await server.as(access_token).initialize()).fetch('GET');
      const paths = {
        project: `/v1/projects/${tenant.projectId}`,
        tenant: `/v1/tenants/${tenant.id}`,
        person: `/v1/people/${person.me.id}`,
      };
      expect((await asOperator('DELETE', paths[what])).status).toBe(204);
      await stream.text();
      expect(await statusWith(server, access_token)).toBe(401);
      expect((await client.refresh(refresh_token)).body.error).toBe('invalid_grant');
      expect(await grantsOf(person)).toEqual(what === 'person' ? undefined : []);
    },
  );
});

describe('client credentials', () => {
  const trade = ({ id, token }: { id: string; token: string }, fields: object = {}) =>
    new OAuthClient(site, id, token).post('token', {
      grant_type: 'client_credentials',
      resource: shop.server.url,
      ...fields,
    });

  test('give no more than the Berth token holds, and die with it', async () => {
    const { tenant, server } = shop;
    const token = await tenant.newToken(['mcp', 'orders:read'], { server: 'app' });
    const { body } = await trade(token, { resource: undefined, scope: 'manage orders:read orders:write' });
    expect(body.refresh_token).toBeUndefined();
    expect(await whoami(server, body.access_token)).toEqual({
      id: token.id,
      kind: 'token',
      name: 'test',
      scopes: ['mcp', 'orders:read'],
    });
    await tenant.api('DELETE', `/tokens/${token.id}`);
    expect([await statusWith(server, body.access_token), (await trade(token)).body.error]).toEqual([
      401,
      'invalid_client',
    ]);
  });

  test("are refused for a wrong secret, a weak token, another tenant's, or a registered client", async () => {
    const { tenant } = shop;
    const wrong = { ...(await tenant.newToken(['mcp'])), token: 'wrong' };
    const answers = [
      await trade(wrong),
      await trade(await tenant.newToken(['read'])),
      await trade(await (await newTenant()).newToken(['mcp'])),
      await client.post('token', { grant_type: 'client_credentials', resource: shop.server.url }),
    ];
    expect(answers.map(({ body }) => body.error)).toEqual([
      'invalid_client',
      'invalid_scope',
      'invalid_target',
      'unauthorized_client',
    ]);
    expect(await audited(tenant, `access.refuse&target=token:${wrong.id}`)).toMatchObject([
      { details: { reason: 'invalid_client' } },
    ]);
  });
});

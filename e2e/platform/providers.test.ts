import { FORBIDDEN, type MockServer, mockServer } from '../support/mock-server.ts';
import { invitationTo, newEmail, newMember, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { CLIENT_SECRET, type SignInProvider, signInProvider } from '../support/sign-in-provider.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

let provider: SignInProvider;
beforeAll(async () => (provider = await signInProvider()));
afterAll(() => provider[Symbol.asyncDispose]());

const operate = (tenant: Tenant, method: string, path: string, body?: object) =>
  tenant.api(method, `/v1/tenants/${tenant.id}${path}`, body, tenant.site.adminToken);

async function company(
  rule: object = { domains: ['@Acme.example'], scopes: ['orders:read'] },
): Promise<Tenant> {
  const tenant = await newTenant();
  expect((await operate(tenant, 'PUT', '/provider', provider.settings)).status).toBe(200);
  await operate(tenant, 'PUT', '/join-rule', rule);
  return tenant;
}

const colleague = (more: object = {}) => {
  const email = newEmail('acme.example');
  return { sub: email, email, email_verified: true, name: 'A colleague', ...more };
};

/** What the sign-in page says when the browser is sent to `location`. */
async function failureAt(visitor: Visitor, location: string): Promise<string> {
  const { search } = new URL(location, visitor.site.url);
  return (await visitor.api('GET', `/v1/sign-in/options${search}`)).body.failure;
}

test("everyone from the company's domain joins as a user, and sees no traces", async () => {
  const tenant = await company();
  const visitor = new Visitor(tenant.site);
  const request = { tenant: tenant.slug, next: '/console/account' };
  expect(await provider.signIn(visitor, colleague(), request)).toBe('/console/account');
  expect((await visitor.load()).me.memberships).toMatchObject([
    { role: 'user', scopes: ['mcp', 'orders:read'] },
  ]);
  expect((await visitor.api('GET', `/v1/projects/${tenant.projectId}/traces`)).status).toBe(403);
});

test('so does a group, whatever the address', async () => {
  const tenant = await company({ groups: ['agents'] });
  const visitor = new Visitor(tenant.site);
  await provider.signIn(visitor, { sub: 'no-address', groups: ['staff', 'agents'] }, { tenant: tenant.slug });
  expect((await visitor.load()).me.memberships).toMatchObject([{ role: 'user' }]);
});

test.each([
  ['an address that is not verified', { email_verified: false }, 'has no account here'],
  ['a domain that only ends alike', { email: 'eve@notacme.example' }, 'has no account here'],
  ['an ID token for another client', { aud: 'other' }, 'Acme ID did not sign you in'],
  ['an ID token for another sign-in', { nonce: 'other' }, 'Acme ID did not sign you in'],
])('%s gets no account, and is told why', async (_name, claims, reason) => {
  const tenant = await company();
  const visitor = new Visitor(tenant.site);
  const location = await provider.signIn(visitor, colleague(claims), { tenant: tenant.slug });
  expect(await failureAt(visitor, location)).toContain(reason);
  expect(visitor.cookies.size).toBe(0);
});

test("a provider's answer is good only in the browser that asked", async () => {
  const tenant = await company();
  const [asker, other] = [new Visitor(tenant.site), new Visitor(tenant.site)];
  const { url } = (await asker.api('POST', '/v1/sign-in/provider', { tenant: tenant.slug })).body;
  const back = await other.api('GET', provider.approve(url, colleague()));
  expect(await failureAt(other, back.headers.get('location')!)).toContain('another browser');
});

test('a member who was removed does not come back by the rule, but does by invitation', async () => {
  const tenant = await company();
  const [visitor, claims] = [new Visitor(tenant.site), colleague()];
  await provider.signIn(visitor, claims, { tenant: tenant.slug });
  await operate(tenant, 'DELETE', `/members/${(await visitor.load()).me.id}`);
  await provider.signIn(visitor, claims, { tenant: tenant.slug });
  expect((await visitor.load()).me.memberships).toEqual([]);
  await provider.signIn(visitor, claims, { invitation: secretOf(await invitationTo(tenant, 'viewer')) });
  expect((await visitor.load()).me.memberships).toMatchObject([{ role: 'viewer' }]);
});

test('nor under a tagged address', async () => {
  const tenant = await company();
  const [visitor, claims] = [new Visitor(tenant.site), colleague()];
  await provider.signIn(visitor, claims, { tenant: tenant.slug });
  await operate(tenant, 'DELETE', `/members/${(await visitor.load()).me.id}`);
  const [again, tagged] = [new Visitor(tenant.site), colleague({ email: claims.email.replace('@', '+x@') })];
  expect(await failureAt(again, await provider.signIn(again, tagged, { tenant: tenant.slug }))).toContain(
    'was removed',
  );
});

test('a member who has no password gets no second account, by a new subject or by an invitation', async () => {
  const tenant = await company();
  const [claims, visitor] = [colleague(), new Visitor(tenant.site)];
  await provider.signIn(new Visitor(tenant.site), claims, { tenant: tenant.slug });
  const location = await provider.signIn(visitor, { ...claims, sub: 'new' }, { tenant: tenant.slug });
  expect(await failureAt(visitor, location)).toContain('is a member already');
  const accepted = await visitor.api('POST', '/v1/invitations/accept', {
    secret: secretOf(await invitationTo(tenant, 'developer')),
    account: { email: claims.email, name: 'Twin', password: PASSWORD },
  });
  expect(accepted.status).toBe(409);
  expect((await operate(tenant, 'GET', '/members')).body.data).toHaveLength(1);
});

test("a tenant's provider cannot pose as another tenant's person, nor get its own into one", async () => {
  const [tenant, other] = [await company({ domains: ['example.com'] }), await newTenant()];
  const { me } = await newMember(other, 'owner');
  const visitor = new Visitor(tenant.site);
  await provider.signIn(visitor, colleague({ email: me.name }), { tenant: tenant.slug });
  expect((await visitor.load()).me.id).not.toBe(me.id);
  const secret = secretOf(await invitationTo(other, 'user', { email: me.name }));
  expect((await visitor.api('POST', '/v1/invitations/accept', { secret })).status).toBe(403);
});

test("the client's secret is never shown or audited", async () => {
  const tenant = await company();
  const shown = [await operate(tenant, 'GET', '/provider'), await operate(tenant, 'GET', '/audit')];
  const said = JSON.stringify(shown.map(({ body }) => body));
  expect(said).toContain('provider.set');
  expect(said).not.toContain(CLIENT_SECRET);
});

test('an issuer that the egress guard forbids is refused, and gets no request', async () => {
  await using hidden = await signInProvider(FORBIDDEN);
  const { status, body } = await operate(await newTenant(), 'PUT', '/provider', hidden.settings);
  expect([status, body.detail, hidden.requests]).toEqual([400, expect.stringContaining(FORBIDDEN), []]);
});

test.each([
  ['authorization_endpoint', () => undefined],
  ['token_endpoint', (url: string) => url.replace('http', 'ftp')],
  ['issuer', (url: string) => `${url}\0`],
])('a provider with a bad %s is refused when it is set', async (name, spoil) => {
  await using broken: MockServer = await mockServer((_request, response) => {
    const { url } = broken;
    const whole = { issuer: url, authorization_endpoint: url, token_endpoint: url, jwks_uri: url };
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ ...whole, [name]: spoil(url) }));
  });
  const settings = { ...provider.settings, issuer: broken.url };
  const { status, body } = await operate(await newTenant(), 'PUT', '/provider', settings);
  expect([status, body.detail]).toEqual([400, expect.stringContaining(`its ${name} is missing`)]);
});

test('an address that changes at the provider is in the audit log', async () => {
  const [tenant, claims] = [await company(), colleague()];
  for (const email of [claims.email, claims.email, 'boss@acme.example'])
    await provider.signIn(new Visitor(tenant.site), { ...claims, email }, { tenant: tenant.slug });
  expect((await operate(tenant, 'GET', '/audit?action=person.change')).body.data).toMatchObject([
    { actor_name: claims.email, details: { email: 'boss@acme.example' } },
  ]);
});

describe('a member with a password, who comes through the provider', () => {
  async function arrival(rule: object = { domains: ['example.com'] }) {
    const tenant = await company(rule);
    const member = await newMember(tenant, 'developer');
    const claims = colleague({ email: member.me.name.toUpperCase(), groups: ['staff'] });
    const come = async (more: object = {}, request: object = { tenant: tenant.slug }) => {
      const visitor = new Visitor(tenant.site);
      return Object.assign(visitor, {
        location: await provider.signIn(visitor, { ...claims, ...more }, request),
      });
    };
    const members = async () => (await operate(tenant, 'GET', '/members')).body.data;
    const remove = () => operate(tenant, 'DELETE', `/members/${member.me.id}`);
    return { tenant, member, come, members, remove };
  }
  const link = (visitor: Visitor, body: object = { password: PASSWORD }) =>
    visitor.api('POST', '/v1/sign-in/link', body);

  test('gets no second account, and is linked once they give their password', async () => {
    const { member, come, members } = await arrival();
    const visitor = await come();
    expect((await visitor.api('GET', '/v1/me')).status).toBe(401);
    expect((await visitor.api('GET', '/v1/sign-in/link')).body).toMatchObject({
      email: member.me.name,
      may_stay_apart: false,
    });
    expect((await link(visitor, {})).status).toBe(401);
    expect((await link(visitor, { password: 'a wrong guess' })).status).toBe(401);
    expect((await link(visitor, { stay_apart: true })).status).toBe(403);
    expect((await link(visitor)).body).toEqual({ url: '/console/' });
    expect((await visitor.load()).me.id).toBe(member.me.id);
    expect((await (await come()).load()).me.id).toBe(member.me.id);
    expect(await members()).toMatchObject([{ role: 'developer' }]);
  });

  test("cannot be linked from another browser than the provider's, nor twice", async () => {
    const { member, come } = await arrival();
    const visitor = await come();
    const { cookie } = visitor;
    expect((await link(member)).status).toBe(410);
    await link(visitor);
    expect((await visitor.api('POST', '/v1/sign-in/link', { password: PASSWORD }, { cookie })).status).toBe(
      410,
    );
  });

  test('is not linked if the account opens another tenant', async () => {
    const { member, come, members } = await arrival();
    const [early, other] = [await come(), await newTenant()];
    await member.api('POST', '/v1/invitations/accept', {
      secret: secretOf(await invitationTo(other, 'owner')),
    });
    expect((await link(early)).status).toBe(409);
    expect(await failureAt(member, (await come()).location)).toContain('opens more than that tenant');
    expect(await members()).toHaveLength(1);
  });

  test('joins another tenant only after unlinking, which signs out whoever came through the provider', async () => {
    const { member, come } = await arrival();
    const visitor = await come();
    await link(visitor);
    const secret = secretOf(await invitationTo(await newTenant(), 'owner'));
    const accept = async () => (await member.api('POST', '/v1/invitations/accept', { secret })).status;
    const unlink = async (current: string) =>
      (await member.api('POST', '/v1/me/provider/unlink', { current })).status;
    expect(await accept()).toBe(403);
    expect(await unlink('a wrong guess')).toBe(400);
    expect(await unlink(PASSWORD)).toBe(204);
    expect(await accept()).toBe(204);
    expect((await visitor.api('GET', '/v1/me')).status).toBe(401);
  });

  test.each([
    ['a domain', { domains: ['example.com'] }, {}],
    ['a group, with an address that is not verified', { groups: ['staff'] }, { email_verified: false }],
  ])('does not come back by %s once removed, but does by invitation', async (_name, rule, claims) => {
    const { tenant, member, come, members, remove } = await arrival(rule);
    await remove();
    expect(await failureAt(member, (await come(claims)).location)).toContain('was removed');
    expect(await members()).toEqual([]);
    await link(await come(claims, { invitation: secretOf(await invitationTo(tenant, 'viewer')) }));
    expect(await members()).toMatchObject([{ id: member.me.id, role: 'viewer' }]);
  });

  test('does not come back by unlinking and changing their address, nor once their account is deleted', async () => {
    const { tenant, member, come, members, remove } = await arrival();
    await link(await come());
    await remove();
    await member.api('POST', '/v1/me/provider/unlink', { current: PASSWORD });
    expect(await failureAt(member, (await come({ email: newEmail() })).location)).toContain('was removed');
    expect(
      (await tenant.api('DELETE', `/v1/people/${member.me.id}`, undefined, tenant.site.adminToken)).status,
    ).toBe(204);
    await come({ sub: 'new' });
    expect(await members()).toEqual([]);
  });
});

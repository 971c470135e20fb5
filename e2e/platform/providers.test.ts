import { FORBIDDEN, type MockServer, mockServer } from '../support/mock-server.ts';
import { invitationTo, newEmail, newMember, secretOf, Visitor } from '../support/people.ts';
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

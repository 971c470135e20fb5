import { request } from '../support/http.ts';
import { invitationTo, newEmail, newMember, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';

const WHO = serverWith({ who: 'return text(JSON.stringify(ctx.caller));' });

const memberPath = (tenant: Tenant, { me }: Visitor) => `/v1/tenants/${tenant.id}/members/${me.id}`;
const account = (email = newEmail()) => ({ email, name: 'New', password: PASSWORD });
const accept = (visitor: Visitor, link: string, more: object = {}) =>
  visitor.api('POST', '/v1/invitations/accept', { secret: secretOf(link), ...more });

test.each([
  ['owner', [200, 200, 201, 200]],
  ['developer', [200, 200, 201, 403]],
  ['viewer', [403, 200, 403, 403]],
  ['user', [200, 403, 403, 403]],
] as const)('a %s may do only what the role holds', async (role, statuses) => {
  const { tenant, server } = await deployed(ECHO);
  const member = await newMember(tenant, role);
  const project = `/v1/projects/${tenant.projectId}`;
  const answers = [
    await server.as(await member.cliToken()).call('echo'),
    await member.api('GET', `${project}/traces`),
    await member.api('POST', `${project}/tokens`, { name: 'x', scopes: ['secrets:write'] }),
    await member.api('GET', `/v1/tenants/${tenant.id}/members`),
  ];
  expect(answers.map(({ status }) => status)).toEqual(statuses);
  expect((await member.api('GET', '/v1/me/servers')).body.data).toHaveLength(role === 'viewer' ? 0 : 1);
});

test('a tool sees a person with the scopes that they were given, and a cookie calls nothing', async () => {
  const { tenant, server } = await deployed(WHO);
  const user = await newMember(tenant, 'user', ['weather:read']);
  expect(JSON.parse(await server.as(await user.cliToken()).text('who'))).toEqual({
    id: user.me.id,
    kind: 'person',
    name: 'A user',
    email: user.me.name,
    scopes: ['mcp', 'weather:read'],
  });
  expect((await server.as(undefined).call('who', {}, { headers: { cookie: user.cookie } })).status).toBe(401);
  expect((await server.as([...user.cookies.values()][0]).call('who')).status).toBe(401);
});

test("an owner's token manages no members, and Berth's own scopes cannot be given", async () => {
  const tenant = await newTenant();
  const owner = await newMember(tenant, 'owner');
  const invitations = `/v1/tenants/${tenant.id}/invitations`;
  const made = await owner.api('POST', `/v1/projects/${tenant.projectId}/tokens`, {
    name: 'all',
    scopes: ['manage', 'secrets:write'],
    whole_tenant: true,
  });
  expect((await tenant.api('POST', invitations, { role: 'owner' }, made.body.token)).body.code).toBe(
    'forbidden',
  );
  expect((await owner.api('POST', invitations, { role: 'user', scopes: ['manage'] })).status).toBe(400);
  expect((await owner.api('POST', invitations, { role: 'viewer', scopes: ['a:b'] })).status).toBe(400);
});

describe('an invitation', () => {
  test('is good once, even in a race, and the loser gets no account', async () => {
    const tenant = await newTenant();
    const link = await invitationTo(tenant, 'developer');
    const accounts = [account(), account(), account()];
    const answers = await Promise.all(
      accounts.map((each) => accept(new Visitor(tenant.site), link, { account: each })),
    );
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([204, 410, 410]);
    const { email, password } = accounts[answers.findIndex(({ status }) => status === 410)]!;
    expect(
      (await request('POST', `${tenant.site.url}/v1/sign-in`, undefined, { email, password })).status,
    ).toBe(401);
  });

  test('adds a tenant to an account, and never changes a role there', async () => {
    const [home, other] = await Promise.all([newTenant(), newTenant()]);
    const person = await newMember(home, 'owner');
    expect((await accept(person, await invitationTo(other, 'viewer'))).status).toBe(204);
    expect((await accept(person, await invitationTo(home, 'user'))).status).toBe(409);
    const roles = (await person.load()).me.memberships.map(({ tenant, role }) => [tenant.slug, role]);
    expect(Object.fromEntries(roles)).toEqual({ [home.slug]: 'owner', [other.slug]: 'viewer' });
    expect((await person.api('GET', '/v1/projects')).body.data).toHaveLength(2);
    expect((await person.api('GET', `/v1/tenants/${other.id}/members`)).status).toBe(403);
  });

  test('for one address takes that address in any case, and survives a wrong try', async () => {
    const tenant = await newTenant();
    const email = newEmail();
    const link = await invitationTo(tenant, 'user', { email });
    const visitor = new Visitor(tenant.site);
    expect((await accept(visitor, link, { account: account() })).body.detail).toContain(`is for ${email}`);
    expect((await accept(visitor, link, { account: account(` ${email.toUpperCase()} `) })).status).toBe(204);
  });

  test('does not take over an account that has the address', async () => {
    const [home, other] = await Promise.all([newTenant(), newTenant()]);
    const { me } = await newMember(home, 'owner');
    const link = await invitationTo(other, 'user', { email: me.name });
    const thief = new Visitor(other.site);
    expect((await accept(thief, link, { account: account(me.name) })).status).toBe(409);
    expect(thief.cookies.size).toBe(0);
  });

  test('can be withdrawn, and goes with the owner who made it', async () => {
    const tenant = await newTenant();
    const [stays, leaves] = [await newMember(tenant, 'owner'), await newMember(tenant, 'owner')];
    const path = `/v1/tenants/${tenant.id}/invitations`;
    const invite = async (by: Visitor) => (await by.api('POST', path, { role: 'owner' })).body;
    const [withdrawn, orphaned, kept] = [await invite(stays), await invite(leaves), await invite(stays)];
    await stays.api('DELETE', `${path}/${withdrawn.id}`);
    await stays.api('DELETE', memberPath(tenant, leaves));
    expect((await stays.api('GET', path)).body.data).toEqual([{ ...kept, url: undefined }]);
    for (const { url } of [withdrawn, orphaned]) expect((await accept(leaves, url)).status).toBe(410);
  });
});

test('two owners cannot both step down', async () => {
  const tenant = await newTenant();
  const owners = [await newMember(tenant, 'owner'), await newMember(tenant, 'owner')];
  const answers = await Promise.all(
    owners.map((owner) => owner.api('PATCH', memberPath(tenant, owner), { role: 'viewer' })),
  );
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
});

test("a member's tokens outlast the login, shrink with the role, and die with the membership", async () => {
  const { tenant, server } = await deployed(ECHO);
  const [owner, developer] = [await newMember(tenant, 'owner'), await newMember(tenant, 'developer')];
  const login = await developer.cliToken();
  const make = async (by: string) =>
    (await tenant.api('POST', '/tokens', { name: 'x', scopes: ['manage'] }, by)).body;
  const child = await make(login);
  const grandchild = await make(child.token);
  await tenant.api('POST', '/v1/sign-out', undefined, login);
  expect(child.expires_at).toBeNull();
  expect((await server.as(grandchild.token).call('echo')).status).toBe(200);

  await owner.api('PATCH', memberPath(tenant, developer), { role: 'viewer' });
  expect((await tenant.api('GET', '/v1/me', undefined, grandchild.token)).body.scopes).toEqual(['read']);

  await owner.api('DELETE', memberPath(tenant, developer));
  expect((await developer.api('GET', `/v1/projects/${tenant.projectId}`)).status).toBe(404);
  await accept(developer, await invitationTo(tenant, 'developer'));
  expect((await developer.api('GET', `/v1/projects/${tenant.projectId}`)).status).toBe(200);
  for (const { token } of [child, grandchild]) expect((await server.as(token).call('echo')).status).toBe(401);
});

test("a request that began before its owner's removal is no way back in", async () => {
  const tenant = await newTenant();
  const [owner, friend] = [await newMember(tenant, 'owner'), await newMember(tenant, 'user')];
  const held = [
    await owner.begin('POST', `/v1/tenants/${tenant.id}/invitations`, { role: 'owner' }),
    await owner.begin('PATCH', memberPath(tenant, friend), { role: 'owner' }),
    await owner.begin('POST', `/v1/projects/${tenant.projectId}/tokens`, { name: 'x', scopes: ['manage'] }),
    await owner.begin('PUT', `/v1/projects/${tenant.projectId}/secrets/KEY`, { value: 'planted' }),
  ];
  await owner.load();
  await tenant.api('DELETE', memberPath(tenant, owner), undefined, tenant.site.adminToken);
  for (const finish of held) expect([403, 404]).toContain(await finish());
});

test('a sign-in that races a change of password leaves no login', async () => {
  const person = await newMember(await newTenant(), 'user');
  const keepSigningIn = async () => {
    const credentials = { email: person.me.name, password: PASSWORD };
    let status = 204;
    while (status === 204)
      ({ status } = await new Visitor(person.site).api('POST', '/v1/sign-in', credentials));
  };
  const change = person.api('PUT', '/v1/me/password', { current: PASSWORD, password: 'another password' });
  await Promise.all([change, keepSigningIn(), keepSigningIn(), keepSigningIn()]);
  expect((await person.api('GET', '/v1/me/logins')).body.data).toMatchObject([{ current: true }]);
});

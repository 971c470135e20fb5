import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { eventually } from '@berth/db/testing';
import { deployFunction, setSecret, SHOW_ENV, sql } from '../support/functions.ts';
import { request } from '../support/http.ts';
import { ALLOWED } from '../support/mock-server.ts';
import { consentAt, OAuthClient, openShop, statusWith } from '../support/oauth.ts';
import { newEmail, newMember, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { CLI, TestPlatform } from '../support/platform.ts';
import { signInProvider } from '../support/sign-in-provider.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant } from '../support/tenant.ts';

const OPERATOR = { email: 'root@example.com', name: 'Root', password: PASSWORD };

const [FIRST_KEY, SECOND_KEY] = [0, 1].map(() => randomBytes(32).toString('base64'));

let platform: TestPlatform;
let firstLink: string;
let operator: Visitor;

beforeAll(async () => {
  platform = await TestPlatform.create({
    BERTH_MASTER_KEY: FIRST_KEY,
    BERTH_EGRESS_ALLOW: ALLOWED,
    BERTH_TRUSTED_PROXIES: '127.0.0.1, ::1',
    BERTH_LIMIT_SIGN_IN_FAILURES: '3',
    BERTH_LIMIT_REFRESH_TOKENS: '2',
    BERTH_LIMIT_REFUSAL_WINDOW_MS: '500',
  });
  await platform.start();
  firstLink = /\S+\/console\/setup#\S+/.exec(platform.stdout)![0];
  operator = new Visitor(platform);
  await operator.api('POST', '/v1/setup', { ...OPERATOR, secret: secretOf(firstLink) });
  await operator.load();
});
afterAll(() => platform.remove());

/** A browser behind the proxy. The address is only ever text in a header. */
function visitorFrom(address: string): Visitor {
  const visitor = new Visitor(platform);
  visitor.headers['x-forwarded-for'] = address;
  return visitor;
}

const signIn = (visitor: Visitor, email: string, password = PASSWORD) =>
  visitor.api('POST', '/v1/sign-in', { email, password });
const someone = async () => newMember(await newTenant(platform), 'owner');

test('the link that the first start prints creates the operator, once', async () => {
  expect(operator.me.person).toMatchObject({ email: OPERATOR.email, operator: true });
  const again = { ...OPERATOR, email: newEmail(), secret: secretOf(firstLink) };
  expect((await new Visitor(platform).api('POST', '/v1/setup', again)).body.code).toBe('link_expired');
  expect(platform.stderr).not.toContain(secretOf(firstLink));
});

test('a cookie is hidden from scripts, changes nothing without its CSRF token, and dies at sign-out', async () => {
  const visitor = new Visitor(platform);
  const { headers } = await signIn(visitor, ` ${OPERATOR.email.toUpperCase()}`);
  expect(headers.get('set-cookie')).toMatch(/HttpOnly.*SameSite=Lax/);
  for (const token of ['', operator.me.csrf_token]) {
    const answer = await visitor.api('POST', '/v1/sign-out', undefined, { 'berth-csrf-token': token });
    expect(answer.body.code).toBe('bad_csrf_token');
  }
  const { cookie } = await visitor.load();
  expect((await visitor.api('POST', '/v1/sign-out')).status).toBe(204);
  expect((await visitor.api('GET', '/v1/me', undefined, { cookie })).status).toBe(401);
});

test("another site's form cannot sign a browser in", async () => {
  const body = JSON.stringify({ email: OPERATOR.email, password: PASSWORD });
  const response = await fetch(`${platform.url}/v1/sign-in`, { method: 'POST', body });
  expect([response.status, response.headers.get('set-cookie')]).toEqual([415, null]);
});

test('guesses are throttled even when they race, and the person can still sign in from elsewhere', async () => {
  const email = (await someone()).me.name;
  const guesser = visitorFrom('192.0.2.1');
  const guesses = await Promise.all(['a', 'b', 'c', 'd', 'e'].map((guess) => signIn(guesser, email, guess)));
  expect(guesses.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([401, 401, 401, 429, 429]);
  expect(Number((await signIn(guesser, email)).headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await signIn(visitorFrom('192.0.2.2'), email)).status).toBe(204);
});

test('a wrong password and an unknown address get the same answer', async () => {
  const visitor = visitorFrom('192.0.2.3');
  expect((await signIn(visitor, newEmail())).body).toEqual((await signIn(visitor, OPERATOR.email, 'x')).body);
});

test('a reset link works once, and signs out whoever knew the old password', async () => {
  const person = await someone();
  const [email, terminal] = [person.me.name, await person.cliToken()];
  const { url } = (await operator.api('POST', '/v1/password-reset/links', { email })).body;
  const reset = () =>
    new Visitor(platform).api('POST', '/v1/password-reset', {
      secret: secretOf(url),
      password: 'another password',
    });
  expect([(await reset()).status, (await reset()).status]).toEqual([204, 410]);
  const after = [
    await person.api('GET', '/v1/me'),
    await request('GET', `${platform.url}/v1/me`, terminal),
    await signIn(person, email),
    await signIn(person, email, 'another password'),
  ];
  expect(after.map(({ status }) => status)).toEqual([401, 401, 401, 204]);
});

test('changing a password needs the present one, and keeps only the login that did it', async () => {
  const person = await someone();
  await person.cliToken();
  const change = (current: string) =>
    person.api('PUT', '/v1/me/password', { current, password: 'another password' });
  expect([(await change('wrong')).status, (await change(PASSWORD)).status]).toEqual([400, 204]);
  expect((await person.api('GET', '/v1/me/logins')).body.data).toMatchObject([{ current: true }]);
});

test("a terminal's login is collected once, after a browser has allowed it", async () => {
  const [person, terminal] = [await someone(), new Visitor(platform)];
  const { code, secret } = (await terminal.api('POST', '/v1/cli-logins', { name: 'laptop' })).body;
  const collect = () => terminal.api('POST', '/v1/cli-logins/collect', { secret });
  const path = `/v1/cli-logins/${code}`;
  expect((await request('POST', platform.url + path, await person.cliToken(), { allow: true })).status).toBe(
    403,
  );
  expect((await collect()).body).toEqual({ token: null });
  await person.api('POST', path, { allow: true });
  expect([(await collect()).body.token, (await collect()).status]).toEqual([
    expect.stringMatching(/^berth_/),
    410,
  ]);
});

test("an operator's tokens end with the office, and the last operator stays", async () => {
  const [deputy, tenant] = [await someone(), await newTenant(platform)];
  const appoint = ({ me }: Visitor, is: boolean) =>
    operator.api('PATCH', `/v1/people/${me.id}`, { operator: is });
  await appoint(deputy, true);
  const made = await deputy.api('POST', `/v1/projects/${tenant.projectId}/tokens`, {
    name: 'x',
    scopes: ['read'],
  });
  const use = async () => (await tenant.api('GET', '/servers', undefined, made.body.token)).status;
  expect(await use()).toBe(200);
  await appoint(deputy, false);
  expect([await use(), (await appoint(operator, false)).status]).toEqual([401, 409]);
});

test("the installation's provider is added to an account by its owner, and never by address", async () => {
  await using provider = await signInProvider();
  await operator.api('PUT', '/v1/provider', provider.settings);
  const [person, elsewhere] = [await someone(), new Visitor(platform)];
  const claims = { sub: 'ada', email: person.me.name, email_verified: true };
  await provider.signIn(elsewhere, claims);
  expect((await elsewhere.api('GET', '/v1/me')).status).toBe(401);
  await provider.signIn(person, claims);
  await provider.signIn(elsewhere, claims);
  expect((await elsewhere.load()).me.id).toBe(person.me.id);
});

test('linking a person who has another account fails, and leaves the browser in its own', async () => {
  await using provider = await signInProvider();
  await operator.api('PUT', '/v1/provider', provider.settings);
  const [first, second] = [await someone(), await someone()];
  const { id } = second.me;
  await provider.signIn(first, { sub: 'ada' });
  expect(await provider.signIn(second, { sub: 'ada' }, { link: true })).toContain(
    '/console/account?failure=',
  );
  expect((await second.load()).me).toMatchObject({ id, person: { has_provider: false } });

  // Nor does a login that ends on the way, or has ended, turn a link into a sign-in.
  const begin = () => second.api('POST', '/v1/sign-in/provider', { link: true });
  const { url } = (await begin()).body;
  await second.api('POST', '/v1/sign-out');
  await second.api('GET', provider.approve(url, { sub: 'ada' }));
  expect((await begin()).status).toBe(401);
  expect(second.cookies.size).toBe(0);
});

test('someone whose address a stranger has taken can stay apart, but a removed member cannot rejoin that way', async () => {
  await using provider = await signInProvider();
  await operator.api('PUT', '/v1/provider', provider.settings);
  const tenant = await newTenant(platform);
  await operator.api('PUT', `/v1/tenants/${tenant.id}/join-rule`, { domains: ['example.com'] });
  const [stranger, removed] = [await someone(), await newMember(tenant, 'user')];
  await operator.api('DELETE', `/v1/tenants/${tenant.id}/members/${removed.me.id}`);
  async function come({ me }: Visitor, answer: object) {
    const visitor = new Visitor(platform);
    await provider.signIn(
      visitor,
      { sub: me.id, email: me.name, email_verified: true },
      { tenant: tenant.slug },
    );
    return (await visitor.api('POST', '/v1/sign-in/link', answer)).status;
  }
  expect(await come(stranger, { stay_apart: true })).toBe(200);
  expect(await come(removed, { stay_apart: true })).toBe(403);
  expect(await come(removed, { password: PASSWORD })).toBe(200);
  const { data } = (await operator.api('GET', `/v1/tenants/${tenant.id}/members`)).body;
  expect(data).toMatchObject([{ email: stranger.me.name }]);
  expect(data[0].id).not.toBe(stranger.me.id);
});

test("a member from the installation's provider moves to the tenant's own by being signed in", async () => {
  await using general = await signInProvider();
  await using own = await signInProvider();
  await operator.api('PUT', '/v1/provider', general.settings);
  const [tenant, visitor] = [await newTenant(platform), new Visitor(platform)];
  const claims = { sub: 'ada', email: newEmail(), email_verified: true };
  await operator.api('PUT', `/v1/tenants/${tenant.id}/join-rule`, { domains: ['example.com'] });
  await general.signIn(visitor, claims, { tenant: tenant.slug });
  await operator.api('PUT', `/v1/tenants/${tenant.id}/provider`, own.settings);
  await own.signIn(visitor, claims, { tenant: tenant.slug });
  const { id } = (await visitor.load()).me;
  expect((await visitor.api('POST', '/v1/sign-in/link', {})).status).toBe(200);
  const later = new Visitor(platform);
  await own.signIn(later, claims, { tenant: tenant.slug });
  expect((await later.load()).me.id).toBe(id);
});

test('a reset removes the provider that whoever knew the password may have added', async () => {
  await using provider = await signInProvider();
  await operator.api('PUT', '/v1/provider', provider.settings);
  const person = await someone();
  await provider.signIn(person, { sub: 'eve' });
  const { url } = (await operator.api('POST', '/v1/password-reset/links', { email: person.me.name })).body;
  await person.api('POST', '/v1/password-reset', { secret: secretOf(url), password: 'another password' });
  expect(await provider.signIn(new Visitor(platform), { sub: 'eve' })).toContain('failure=');
});

test('a join rule does not believe a provider that has been replaced', async () => {
  await using old = await signInProvider();
  await using next = await signInProvider();
  const [person, { tenant, server }] = await Promise.all([someone(), openShop([], platform)]);
  await operator.api('PUT', '/v1/provider', old.settings);
  await old.signIn(person, { sub: 'ada', groups: ['staff'] });
  await operator.api('PUT', `/v1/tenants/${tenant.id}/join-rule`, { groups: ['staff'] });
  const url = (await OAuthClient.register(platform)).url({ resource: server.url });
  const obstacle = async () => (await person.api('GET', await consentAt(person, url))).body.obstacle;
  await operator.api('PUT', '/v1/provider', next.settings);
  expect(await obstacle()).toContain('no role in its project');
  await operator.api('PUT', '/v1/provider', old.settings);
  expect(await obstacle()).toBeNull();
});

test("an operator's grants end with the office, and do not come back with it", async () => {
  const [deputy, { server }] = await Promise.all([someone(), openShop([], platform)]);
  const appoint = (is: boolean) => operator.api('PATCH', `/v1/people/${deputy.me.id}`, { operator: is });
  await appoint(true);
  const { access_token } = await (await OAuthClient.register(platform)).connect(deputy, server);
  await appoint(false);
  expect((await deputy.api('GET', '/v1/me/grants')).body.data).toEqual([]);
  await appoint(true);
  expect(await statusWith(server, access_token)).toBe(401);
  await appoint(false);
  const log = `/v1/tenants/${deputy.me.memberships[0]!.tenant.id}/audit?action=person.change`;
  expect((await deputy.api('GET', log)).body.data).toHaveLength(4);
});

test('a client that keeps refreshing has its used tokens forgotten, and no others', async () => {
  const [{ server, person }, client] = await Promise.all([
    openShop([], platform),
    OAuthClient.register(platform),
  ]);
  const [idle, first] = [await client.connect(person, server), await client.connect(person, server)];
  const second = (await client.refresh(first.refresh_token)).body;
  const answers = [];
  for (const { refresh_token } of [first, second, idle]) answers.push(await client.refresh(refresh_token));
  expect(answers.map(({ status }) => status)).toEqual([400, 200, 200]);
});

test('a flood of refusals is counted in a few entries', async () => {
  const tenant = await newTenant(platform);
  const server = (await tenant.deploy(ECHO)).as(undefined);
  const from = (index: number) => ({ headers: { 'x-forwarded-for': `192.0.2.${index % 2}` } });
  await Promise.all(Array.from({ length: 200 }, (_, index) => server.call('echo', {}, from(index))));
  const entries: { count: number; address: string }[] = await eventually(async () => {
    const { data } = (await tenant.api('GET', `/v1/tenants/${tenant.id}/audit?action=access&limit=200`)).body;
    expect(data.reduce((sum: number, { count }: { count: number }) => sum + count, 0)).toBe(200);
    return data;
  });
  expect(entries.length).toBeLessThan(100);
  expect(new Set(entries.map(({ address }) => address))).toEqual(new Set(['192.0.2.0', '192.0.2.1']));
});

test("a function's limit is for each visitor that the proxy names", async () => {
  const fn = await deployFunction(await newTenant(platform), SHOW_ENV, { rate_limit: { per_ip_per_day: 1 } });
  const from = async (addresses: string) =>
    (await fn.call('', { headers: { 'x-forwarded-for': addresses } })).status;
  expect([await from('192.0.2.1'), await from('192.0.2.2'), await from('192.0.2.9, 192.0.2.1')]).toEqual([
    200, 200, 429,
  ]);
});

test("a restart keeps logins and the day's count, prints no link, and can open sign-up", async () => {
  const tenant = await newTenant(platform);
  const server = await tenant.deploy(ECHO);
  await operator.api('PUT', `/v1/tenants/${tenant.id}/quotas`, { calls_per_day: 2 });
  await server.call('echo');
  const newcomer = new Visitor(platform);
  const signUp = () => newcomer.api('POST', '/v1/sign-up', { ...OPERATOR, email: newEmail() });
  expect((await signUp()).body.detail).toContain('Sign-up is closed');
  await eventually(async () =>
    expect((await operator.api('GET', '/v1/audit?target=person:new')).body.data).toHaveLength(1),
  );

  await platform.stop();
  await platform.start({ BERTH_SIGN_UP: 'open' });
  expect(platform.stdout).not.toContain('/console/setup');
  expect((await operator.api('GET', '/v1/people')).status).toBe(200);
  expect([(await server.call('echo')).status, (await server.call('echo')).status]).toEqual([200, 429]);
  await signUp();
  await (await newcomer.load()).api('POST', '/v1/me/tenants', { slug: 'mine' });
  expect((await newcomer.load()).me).toMatchObject({
    person: { operator: false },
    memberships: [{ tenant: { slug: 'mine' }, role: 'owner' }],
  });
});

test("secrets, tables and a function's counts outlive a kill and a new master key", async () => {
  const tenant = await newTenant(platform);
  await setSecret(tenant, 'KEY', { value: 'kept across keys' });
  await sql(tenant, 'CREATE TABLE kept (id int)');
  const fn = await deployFunction(tenant, SHOW_ENV, { rate_limit: { per_function_per_day: 3 } });
  const restart = async (settings: Record<string, string | undefined>) => {
    await platform.stop('SIGKILL');
    await platform.start({ BERTH_MASTER_KEY: SECOND_KEY, ...settings });
  };
  await fn.call();

  await restart({ BERTH_OLD_MASTER_KEYS: FIRST_KEY });
  expect([(await fn.call()).body.KEY, (await sql(tenant, 'SELECT * FROM kept')).status]).toEqual([
    'kept across keys',
    200,
  ]);
  await expect(restart({ BERTH_MASTER_KEY: FIRST_KEY })).rejects.toThrow('under another master key');
  execFileSync(process.execPath, [CLI, 'rotate-key', '--lost'], { env: platform.env });
  await restart({ BERTH_MASTER_KEY: FIRST_KEY });
  const locked = await fn.call();
  expect(JSON.stringify(await tenant.traceOf(locked))).toContain(
    'KEY was stored under a master key that Berth no longer has',
  );
  expect([locked.status, (await fn.call()).status]).toEqual([500, 429]);
  expect(platform.stderr).not.toContain('kept across keys');
});

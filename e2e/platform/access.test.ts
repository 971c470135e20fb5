import { eventually } from '@berth/db/testing';
import { ECHO, serverWith } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';

const WHO = serverWith({ who: 'return text(JSON.stringify(ctx.caller));' });

test("a stranger cannot call a tenant's server, nor tell whether it exists", async () => {
  const [{ server }, stranger] = await Promise.all([deployed(ECHO), newTenant()]);
  const absent = Object.assign(server.as(stranger.token), { url: `${server.url}-absent` });
  const [real, missing] = [await server.as(stranger.token).call('echo'), await absent.call('echo')];
  expect([real.status, real.body]).toEqual([401, missing.body]);
  const anonymous = await server.as(undefined).call('echo');
  expect([anonymous.status, anonymous.headers.get('www-authenticate')]).toEqual([
    401,
    expect.stringMatching(/^Bearer/),
  ]);
});

test('two tenants with the same names each get their own server', async () => {
  const both = await Promise.all(
    ['a', 'b'].map((word) => deployed(serverWith({ say: `return text('${word}');` }))),
  );
  expect(await Promise.all(both.map(({ server }) => server.text('say')))).toEqual(['a', 'b']);
});

test.each([
  ['mcp', [200, 403, 403]],
  ['read', [403, 200, 403]],
  ['manage', [200, 200, 201]],
])('the scope %s allows only what it should', async (scope, statuses) => {
  const { tenant, server } = await deployed(ECHO);
  const { token } = await tenant.newToken([scope]);
  const answers = [
    await server.as(token).call('echo'),
    await tenant.api('GET', '/traces', undefined, token),
    await tenant.api('POST', '/tokens', { name: 'x', scopes: ['mcp'] }, token),
  ];
  expect(answers.map(({ status }) => status)).toEqual(statuses);
  expect((await tenant.api('POST', '/v1/tenants', { slug: 'mine' }, token)).status).toBe(403);
});

test('a token grants no more than its maker holds, and does not outlive it', async () => {
  const tenant = await newTenant();
  const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const expires_at = inHours(1);
  const maker = await tenant.newToken(['manage'], { expires_at });
  const make = (body: object) =>
    tenant.api('POST', '/tokens', { name: 'x', scopes: ['weather:read'], ...body }, maker.token);
  expect((await make({ scopes: ['secrets:write'] })).status).toBe(403);
  expect((await make({ expires_at: inHours(2) })).status).toBe(400);
  expect((await make({})).body.expires_at).toBe(expires_at);
});

test('revoking a token takes the tokens that it made, and theirs, and no others', async () => {
  const { tenant, server } = await deployed(ECHO);
  const make = async (by: string) =>
    (await tenant.api('POST', '/tokens', { name: 'x', scopes: ['manage'] }, by)).body;
  const [parent, sibling] = [await make(tenant.token), await make(tenant.token)];
  const grandchild = await make((await make(parent.token)).token);
  expect((await server.as(grandchild.token).call('echo')).status).toBe(200);
  await tenant.api('DELETE', `/tokens/${parent.id}`);
  expect((await server.as(grandchild.token).call('echo')).status).toBe(401);
  const { data } = (await tenant.api('GET', '/tokens')).body;
  expect(data).toMatchObject([
    { id: sibling.id, last_used_at: null },
    { name: 'first token', last_used_at: expect.any(String) },
  ]);
});

test('a token that is limited to a server can do nothing else', async () => {
  const { tenant, server } = await deployed(ECHO);
  const other = await tenant.deploy(ECHO, { slug: 'other' });
  const { token } = await tenant.newToken(['manage'], { server: 'app' });
  expect((await server.as(token).call('echo')).status).toBe(200);
  expect((await other.as(token).call('echo')).status).toBe(401);
  expect((await tenant.api('GET', '/servers', undefined, token)).status).toBe(403);
});

test('a token stops working when it is revoked, and when it expires', async () => {
  const { tenant, server } = await deployed(ECHO);
  const { id, token } = await tenant.newToken(['mcp']);
  expect((await server.as(token).call('echo')).status).toBe(200);
  expect((await tenant.api('DELETE', `/tokens/${id}`)).status).toBe(204);
  expect((await server.as(token).call('echo')).status).toBe(401);

  const brief = await tenant.newToken(['mcp'], { expires_at: new Date(Date.now() + 3000).toISOString() });
  await eventually(async () =>
    expect((await server.as(brief.token).call('echo')).body.error?.message).toMatch(/expired/),
  );
});

test('a tool sees who is calling, and never the token; a public server takes anyone', async () => {
  const { tenant, server } = await deployed(WHO, { auth: 'none' });
  const { id, token } = await tenant.newToken(['mcp', 'own:scope']);
  expect(JSON.parse(await server.as(token).text('who'))).toEqual({
    id,
    kind: 'token',
    name: 'test',
    scopes: ['mcp', 'own:scope'],
  });
  expect(JSON.parse(await server.as(undefined).text('who'))).toMatchObject({ kind: 'anonymous', scopes: [] });
});

test('a rate limit holds one caller back, and says for how long', async () => {
  const { tenant, server } = await deployed(ECHO, { rate_limit: { per_caller_per_minute: 3 } });
  const answers = await Promise.all(Array.from({ length: 5 }, () => server.call('echo')));
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(2);
  expect(refused[0]!.body.error.message).toContain('3 requests a minute (per_caller_per_minute)');
  expect(Number(refused[0]!.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await server.as((await tenant.newToken(['mcp'])).token).call('echo')).status).toBe(200);
});

test('a token cannot expire after the year 9999', async () => {
  const asked = { name: 'x', scopes: ['mcp'], expires_at: '9999-12-31T23:59:59-12:00' };
  expect((await (await newTenant()).api('POST', '/tokens', asked)).body.detail).toContain('too far off');
});

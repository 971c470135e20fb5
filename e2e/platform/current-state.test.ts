import { randomBytes } from 'node:crypto';
import { eventually } from '@berth/db/testing';
import { Endpoint } from '../support/endpoint.ts';
import { HELLO } from '../support/functions.ts';
import { newMember, PASSWORD, secretOf, Visitor } from '../support/people.ts';
import { modernRemote } from '../support/remote-servers.ts';
import { ECHO } from '../support/sources.ts';
import { deployed, newTenant } from '../support/tenant.ts';

test.each([
  ['/servers', { files: ECHO }],
  ['/functions', { code: HELLO }],
])('of two deploys to %s that replace one revision, one goes live', async (path, source) => {
  const tenant = await newTenant();
  const deploy = (replaces: string | null) => tenant.api('POST', path, { slug: 'app', ...source, replaces });
  const { revision } = (await deploy(null)).body;
  expect((await deploy(null)).body.code).toBe('changed_meanwhile');
  const raced = await Promise.all([deploy(revision), deploy(revision)]);
  expect(raced.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 409]);
  await tenant.api('DELETE', `${path}/app`);
  expect((await deploy(revision)).body.detail).toContain('has been deleted');
});

test('a composed server is described by its members as they are, and a token for one must be able to call it', async () => {
  const { tenant } = await deployed(ECHO);
  await tenant.api('POST', '/servers', { slug: 'all', compose: { servers: ['app'] } });
  expect((await tenant.api('GET', '/servers/app')).body.member_of).toEqual(['all']);
  const useless = await tenant.api('POST', '/tokens', { name: 'x', scopes: ['read'], server: 'all' });
  expect(useless.body.detail).toContain('must include mcp');

  await tenant.api('DELETE', '/servers/app');
  const { body } = await tenant.api('GET', '/servers/all');
  expect(body.members).toEqual([{ slug: 'app', status: 'missing', revision: null }]);
  expect(body.tools).toEqual([]);
  expect(body.manifest.tools).toEqual([]);
  expect((await tenant.api('GET', '/servers/all/versions/1')).body.manifest.tools).toEqual([]);
});

test('a call that finds a remote server dead marks it', async () => {
  const tenant = await newTenant();
  const remote = await modernRemote();
  const { url } = (await tenant.api('POST', '/servers', { slug: 'far', remote: { url: remote.endpoint } }))
    .body;
  const server = new Endpoint(url, tenant.token);
  const failure = async () => (await tenant.api('GET', '/servers/far')).body.failure;
  await server.call('echo', { text: 'a' });
  expect(await failure()).toBeUndefined();
  await remote[Symbol.asyncDispose]();
  await server.call('echo', { text: 'a' });
  await eventually(async () => expect((await failure()).message).toContain('The remote server at'));
});

test("a request's change is shown to its own maker alone, and an only owner is named as one", async () => {
  const tenant = await newTenant();
  const owner = await newMember(tenant, 'owner');
  const traceId = randomBytes(16).toString('hex');
  const traceparent = `00-${traceId}-${'1'.repeat(16)}-01`;
  await owner.api('POST', `/v1/tenants/${tenant.id}/projects`, { slug: 'made' }, { traceparent });
  const path = `/v1/me/changes?trace_id=${traceId}`;
  expect((await owner.api('GET', path)).body.data).toMatchObject([{ target: 'project:made' }]);
  expect((await tenant.api('GET', path)).body.data).toEqual([]);

  // Ids rise, so a cursor just below the owner's own starts the page there.
  const from = `/v1/people?cursor=${owner.me.id.slice(0, -1)}`;
  const { data } = (await tenant.api('GET', from, undefined, tenant.site.adminToken)).body;
  expect(data.find(({ id }: any) => id === owner.me.id).only_owner_of).toEqual([tenant.slug]);
});

test('a password reset lifts the lock on signing in', async () => {
  const tenant = await newTenant();
  const email = (await newMember(tenant, 'user')).me.name;
  const visitor = new Visitor(tenant.site);
  const signIn = async (password: string) =>
    (await visitor.api('POST', '/v1/sign-in', { email, password })).status;
  await Promise.all(Array.from({ length: 10 }, () => signIn('wrong')));
  expect(await signIn(PASSWORD)).toBe(429);
  const { url } = (await tenant.api('POST', '/v1/password-reset/links', { email }, tenant.site.adminToken))
    .body;
  await new Visitor(tenant.site).api('POST', '/v1/password-reset', {
    secret: secretOf(url),
    password: PASSWORD,
  });
  expect(await signIn(PASSWORD)).toBe(204);
});

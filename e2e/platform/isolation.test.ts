import { eventually } from '@berth/db/testing';
import { deployFunction, HELLO, setSecret, sql } from '../support/functions.ts';
import { request } from '../support/http.ts';
import { setConnection } from '../support/outside-service.ts';
import { invitationTo, newMember } from '../support/people.ts';
import { sharedSite } from '../support/platform.ts';
import { serverWith } from '../support/sources.ts';
import { ExtensionTask } from '../support/tasks.ts';
import { deployed, newTenant, type Tenant } from '../support/tenant.ts';
import { giveRole, newGroup } from '../support/groups.ts';
import { ask, savePolicy } from '../support/policies.ts';

interface Route {
  method: string;
  template: string;
  permission: string;
}

/** Adding to this list opens a route to everyone, so it should take a second thought. */
const PUBLIC = [
  'GET /v1/caller-keys',
  'GET /v1/sign-in/callback',
  'GET /v1/sign-in/link',
  'GET /v1/sign-in/options',
  'POST /v1/cli-logins',
  'POST /v1/cli-logins/collect',
  'POST /v1/invitations/accept',
  'POST /v1/invitations/inspect',
  'POST /v1/password-reset',
  'POST /v1/password-reset/inspect',
  'POST /v1/setup',
  'POST /v1/setup/inspect',
  'POST /v1/sign-in',
  'POST /v1/sign-in/link',
  'POST /v1/sign-in/provider',
  'POST /v1/sign-up',
];

/** Where an empty one would be refused before the object is looked for. */
const BODIES: Record<string, object> = {
  '/v1/projects/{pid}/tables/{name}': { preset: 'shared' },
  '/v1/projects/{pid}/servers/{slug}/calls': { method: 'tools/list' },
  '/v1/projects/{pid}/servers/{slug}/remote/approve': { digest: 'x' },
  '/v1/projects/{pid}/connections/{name}/callers/{token_id}': { value: 'x' },
  '/v1/tenants/{tid}/registry': { public: true },
  '/v1/projects/{pid}/listing': { listed: true },
  '/v1/projects/{pid}/servers/{slug}/listing': { listed: true },
  '/v1/projects/{pid}/servers/{slug}/choice': { on: true },
  '/v1/projects/{pid}/roles/{id}': { role: 'user' },
  'PATCH /v1/projects/{pid}/servers/{slug}/policy': { from: {}, to: {} },
};
const QUERIES: Record<string, string> = {
  '/v1/projects/{pid}/traces/{id}/source': '?span=x&file=server.ts&line=4',
};

let routes: Route[];
let guarded: Route[];
let victim: Tenant;
/** The victim's objects, by the word that comes before their id in a path. */
let objects: Record<string, string>;

beforeAll(async () => {
  const { paths } = (await request('GET', `${sharedSite().url}/openapi.json`)).body;
  routes = Object.entries<object>(paths).flatMap(([template, item]) =>
    Object.entries(item)
      .filter(([key]) => key !== 'parameters')
      .map(([key, operation]) => ({
        method: key.toUpperCase(),
        template,
        permission: operation['x-permission'],
      })),
  );
  guarded = routes.filter(({ permission }) => !['public', 'probe'].includes(permission));

  const { tenant, server } = await deployed(
    serverWith({ quick: `throw new Error('No.');`, long: 'yield { progress: 1 }; return text(1);' }),
  );
  const operator = (path: string) =>
    tenant.api('GET', `/v1/tenants/${tenant.id}${path}`, undefined, tenant.site.adminToken);
  await invitationTo(tenant, 'user');
  await setSecret(tenant, 'KEY', { value: 'a value' });
  await setSecret(tenant, 'KEY', { value: 'a value' }, true);
  await setConnection(tenant, 'tracker', { type: 'key', hosts: ['tracker.example'] });
  await sql(tenant, 'CREATE TABLE notes (id int)');
  const group = await newGroup(tenant, 'support');
  await giveRole(tenant, group, 'user');
  await savePolicy(tenant, { rules: [{ when: 'has(args.ask)', then: 'approve' }] });
  victim = tenant;
  objects = {
    servers: 'app',
    functions: (await deployFunction(tenant, HELLO)).slug,
    secrets: 'KEY',
    connections: 'tracker',
    tables: 'notes',
    groups: group,
    roles: group,
    traces: (await tenant.traceOf(await server.call('quick'))).id,
    versions: '1',
    webhooks: (
      await tenant.api('POST', '/webhooks', { url: 'https://hooks.example', events: ['quota.near'] })
    ).body.id,
    approvals: await ask(server, 'quick', { ask: true }),
    exceptions: await eventually(async () => (await tenant.api('GET', '/exceptions')).body.data[0].id),
    tasks: (await ExtensionTask.start(server, 'long')).id,
    tokens: (await tenant.newToken(['mcp'])).id,
    members: (await newMember(tenant, 'user')).me.id,
    invitations: (await operator('/invitations')).body.data[0].id,
  };
});

const named = ({ method, template }: Route) => `${method} ${template}`;
const namesOwner = ({ template }: Route) => /\{[tp]id\}/.test(template);

/** The routes that answered with none of the statuses. */
async function surprises(
  some: Route[],
  statuses: number[],
  token?: string,
  owner = victim,
): Promise<string[]> {
  expect(some.length).toBeGreaterThan(5);
  const found = [];
  for (const route of some) {
    const path = route.template
      .replace('{tid}', owner.id)
      .replace('{pid}', owner.projectId)
      .replace(/([\w-]+)\/\{\w+\}/g, (_all, kind: string) => `${kind}/${objects[kind] ?? 'x'}`);
    const body = ['POST', 'PUT', 'PATCH'].includes(route.method)
      ? (BODIES[named(route)] ?? BODIES[route.template] ?? {})
      : undefined;
    const { status } = await request(
      route.method,
      owner.site.url + path + (QUERIES[route.template] ?? ''),
      token,
      body,
    );
    if (!statuses.includes(status)) found.push(`${named(route)}: ${status}`);
  }
  return found;
}

test('only the ways to sign in, and public keys, are public', () => {
  expect(
    routes
      .filter(({ permission }) => permission === 'public')
      .map(named)
      .toSorted(),
  ).toEqual(PUBLIC);
});

test('every other route needs a token', async () => {
  expect(await surprises(guarded, [401])).toEqual([]);
});

test('a token is refused on every route that needs more than it holds', async () => {
  const beyond = (...allowed: string[]) => guarded.filter(({ permission }) => !allowed.includes(permission));
  const user = await (await newMember(victim, 'user')).cliToken();
  const tokenWith = async (scope: string, more?: object) => (await victim.newToken([scope], more)).token;
  expect([
    ...(await surprises(beyond('token'), [403], await tokenWith('mcp'))),
    ...(await surprises(beyond('token'), [403], await tokenWith('manage', { server: 'app' }))),
    ...(await surprises(beyond('token', 'read'), [403], await tokenWith('read'))),
    ...(await surprises(beyond('token', 'read', 'manage'), [403], victim.token)),
    ...(await surprises(beyond('token', 'person'), [403], user)),
  ]).toEqual([]);
});

test("a token of one project opens none of its tenant's routes but five that only read", async () => {
  const owner = await (await newMember(victim, 'owner')).cliToken();
  const { body } = await victim.api(
    'POST',
    '/tokens',
    { name: 'ci', scopes: ['manage', 'secrets:write'] },
    owner,
  );
  const ofTenant = guarded.filter(({ template }) => template.includes('{tid}'));
  expect((await surprises(ofTenant, [403], body.token)).toSorted()).toEqual(
    ['audit/export', 'audit', 'groups', 'quotas', 'registry'].map(
      (name) => `GET /v1/tenants/{tid}/${name}: 200`,
    ),
  );
});

test('a role in one project opens no route of another project, and none of the tenant', async () => {
  const guest = await newMember(victim, 'guest');
  const other = await victim.api('POST', `/v1/tenants/${victim.id}/projects`, { slug: 'staging' });
  await giveRole(victim, guest.me.id, 'developer', other.body.id);
  const token = await guest.cliToken();
  const under = (parameter: string) => guarded.filter(({ template }) => template.includes(parameter));
  expect([
    ...(await surprises(under('{pid}'), [404], token)),
    ...(await surprises(under('{tid}'), [403], token)),
  ]).toEqual([]);
});

test("another tenant's token, or its owner, finds nothing on any route", async () => {
  const stranger = await newTenant();
  const owner = await (await newMember(stranger, 'owner')).cliToken();
  const owned = guarded.filter(namesOwner);
  // The last two succeed whether or not their object exists.
  const ofObjects = owned.filter(
    (route) =>
      route.permission !== 'operator' &&
      /\{(?![tp]id)/.test(route.template) &&
      !/^(PUT .*\/(secrets|connections)|DELETE .*\/functions)\/\{\w+\}$/.test(named(route)),
  );
  await stranger.api('DELETE', '/functions/fn');
  expect((await victim.api('GET', '/functions/fn')).status).toBe(200);
  expect([
    ...(await surprises(owned, [404], stranger.token)),
    ...(await surprises(owned, [404], owner)),
    // One's own tenant or project in the path, with the other's object.
    ...(await surprises(ofObjects, [404], owner, stranger)),
  ]).toEqual([]);
  for (const path of ['/v1/tenants', '/v1/projects'])
    expect((await stranger.api('GET', path)).body.data).toHaveLength(1);
  for (const path of [
    '/servers',
    '/functions',
    '/secrets',
    '/tables',
    '/traces',
    '/logs',
    '/tasks',
    '/entries',
    '/exceptions',
  ])
    expect((await stranger.api('GET', path)).body.data).toEqual([]);
});

test("a project's token finds nothing in the tenant's other projects", async () => {
  const other = (await victim.api('POST', `/v1/tenants/${victim.id}/projects`, { slug: 'other' })).body;
  const made = await victim.api('POST', `/v1/projects/${other.id}/tokens`, { name: 'x', scopes: ['manage'] });
  const inProject = guarded.filter(({ template }) => template.includes('{pid}'));
  expect(await surprises(inProject, [404], made.body.token)).toEqual([]);
});

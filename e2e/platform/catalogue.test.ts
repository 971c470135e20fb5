import { catalogueOf, shop } from '../support/catalogue.ts';
import { asOperator, newGroup } from '../support/groups.ts';
import { request } from '../support/http.ts';
import { setConnection } from '../support/outside-service.ts';
import { newMember, type Visitor } from '../support/people.ts';
import { savePolicy } from '../support/policies.ts';
import { ECHO } from '../support/sources.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

let tenant: Tenant;
let staging: string;
let ada: Visitor;
/** Ada is in the group `leads` and holds `orders`. Bob is only a user. */
let tokens: { ada: string; bob: string };

const slugsOf = (servers: any[]) => servers.map(({ slug }) => slug);
const namesOf = (tools: any[]) => tools.map(({ name }) => name);
const entry = async (slug: string, token: string) =>
  (await catalogueOf(tenant, token)).find((each) => each.slug === slug);
const inProject = (path: string, body: object, id = tenant.projectId) =>
  asOperator(tenant, 'PUT', `/v1/projects/${id}${path}`, body);

beforeAll(async () => {
  tenant = await newTenant();
  ada = await newMember(tenant, 'user', ['orders']);
  tokens = { ada: await ada.cliToken(), bob: await (await newMember(tenant, 'user')).cliToken() };
  await newGroup(tenant, 'leads', { people: [ada.me.id] });
  await setConnection(tenant, 'tracker', { type: 'key', hosts: ['tracker.example'] });
  staging = (await asOperator(tenant, 'POST', '/projects', { slug: 'staging' })).body.id;
  const forAda = `((ctx: any) => ctx.scopes.includes('orders'))`;
  await Promise.all([
    tenant.deploy(shop()),
    tenant.deploy(shop(`shouldRegister(caller: any) { return ${forAda}(caller); }`), { slug: 'moody' }),
    tenant.deploy(
      shop(
        '',
        `Mcp.web('/mcp', Shop).middleware([(_req: any, res: any) => res.status(403).json({ message: 'No.' })]);`,
      ),
      { slug: 'guarded' },
    ),
    tenant.deploy(ECHO, { slug: 'inner', env: { TOKEN: { connection: 'tracker' } } }),
    asOperator(tenant, 'POST', `/v1/projects/${staging}/servers`, { slug: 'trial', files: ECHO }),
  ]);
  await tenant.deploy(undefined as never, {
    slug: 'front',
    compose: { servers: ['inner', 'app'], mode: 'search' },
  });
  const leads = { groups: ['leads'] };
  await savePolicy(tenant, {
    tools: { query: { name: 'find' }, drop: { hidden: true }, refund: { allow: leads } },
  });
  await savePolicy(tenant, { direct: false, allow: leads }, 'inner');
  await savePolicy(tenant, { tools: { app_cancel: { hidden: true } } }, 'front');
});

describe('the catalogue', () => {
  test.each([
    ['app', 'ada', ['find', 'cancel', 'refund']],
    ['app', 'bob', ['find']],
    ['front', 'ada', ['inner_echo', 'app_find', 'app_refund']],
    ['front', 'bob', ['app_find']],
    ['moody', 'ada', []],
    ['guarded', 'ada', []],
  ] as const)('%s shows %s only the tools that are known to be theirs', async (slug, who, tools) => {
    expect(namesOf((await entry(slug, tokens[who])).tools)).toEqual(tools);
  });

  test.each([
    ['moody', 'ada', ['query', 'cancel', 'refund', 'drop']],
    ['moody', 'bob', ['query', 'drop']],
    ['guarded', 'ada', []],
  ] as const)('%s decides in its code, and is asked for the tools of %s', async (slug, who, tools) => {
    expect((await entry(slug, tokens[who])).tools_vary).toBe(true);
    const { body } = await tenant.api('GET', `/servers/${slug}/tools`, undefined, tokens[who]);
    expect(namesOf(body.tools)).toEqual(tools);
  });

  test('nothing shows of a server that is kept from the caller', async () => {
    expect(JSON.stringify(await catalogueOf(tenant, tokens.bob))).not.toMatch(/inner|tracker/);
    expect((await tenant.api('GET', '/servers/inner/tools', undefined, tokens.ada)).status).toBe(404);
    const { token } = await tenant.newToken(['mcp'], { server: 'app' });
    expect(slugsOf(await catalogueOf(tenant, token))).toEqual(['app']);
    expect((await tenant.api('GET', '/servers/moody/tools', undefined, token)).status).toBe(404);
    expect(await catalogueOf(tenant, await (await newMember(tenant, 'guest')).cliToken())).toEqual([]);
    expect(
      (await request('GET', `${tenant.site.url}/v1/me/catalogue/${tenant.slug}`, (await newTenant()).token))
        .status,
    ).toBe(404);
  });

  test('it says what a person must connect, also for a member', async () => {
    const [connection] = (await entry('front', tokens.ada)).connections;
    expect(connection).toMatchObject({ name: 'tracker', status: 'missing' });
    await ada.api('PUT', `/v1/me/connections/${connection.id}`, { value: 'a key of her own' });
    expect((await entry('front', tokens.ada)).connections[0].status).toBe('connected');
  });

  test("a description is the server's own, until an owner writes one", async () => {
    expect((await entry('app', tokens.bob)).description).toBe('Orders and their parcels.');
    expect((await entry('guarded', tokens.bob)).description).toBeNull();
    await inProject('/servers/guarded/listing', { listed: true });
    await inProject('/servers/guarded/listing', { description: 'For the night shift' });
    expect((await entry('guarded', tokens.bob)).description).toBe('For the night shift');
    expect((await tenant.api('GET', '/listing')).body.servers).toContainEqual({
      slug: 'guarded',
      listed: true,
      description: 'For the night shift',
      own_description: null,
    });
    expect((await inProject('/servers/guarded/listing', { description: 'a\0b' })).status).toBe(400);
  });

  test('an unlisted server can be found and turned on', async () => {
    expect(await entry('trial', tokens.ada)).toMatchObject({ listed: false, on: false });
    await ada.api('PUT', `/v1/projects/${staging}/servers/trial/choice`, { on: true });
    expect(await entry('trial', tokens.ada)).toMatchObject({ listed: false, on: true });
    expect((await entry('trial', tokens.bob)).on).toBe(false);
    await ada.api('PUT', `/v1/projects/${staging}/servers/trial/choice`, { on: null });
  });
});

describe('the Registry API', () => {
  const read = (path: string, token?: string, slug = tenant.slug) =>
    request('GET', `${tenant.site.url}/registry/${slug}/v0.1/servers${path}`, token);
  const listed = async (query: string, token?: string): Promise<string[]> =>
    (await read(query, token)).body.servers.map(({ server }: any) => server.name.split('/')[1]);
  const setPublic = (isPublic: boolean) => asOperator(tenant, 'PUT', '/registry', { public: isPublic });
  const ALL = ['main.app', 'main.front', 'main.guarded', 'main.moody'];

  test('it pages and searches the listed servers that its caller may use', async () => {
    expect(await listed('', tokens.bob)).toEqual(ALL);
    const { metadata } = (await read('?limit=3', tokens.bob)).body;
    expect(metadata.count).toBe(3);
    expect(await listed(`?cursor=${encodeURIComponent(metadata.nextCursor)}`, tokens.bob)).toEqual([
      'main.moody',
    ]);
    expect(await listed('?search=PARCELS&cursor=&version=latest', tokens.bob)).toEqual([
      'main.app',
      'main.moody',
    ]);
    expect((await read('?updated_since=yesterday', tokens.bob)).status).toBe(400);
  });

  test('an entry is a server.json, and is found by its name and version', async () => {
    await inProject('/servers/app/listing', { description: 'word '.repeat(50) });
    const name = `localhost.${tenant.slug}/main.app`;
    const versions = `/${encodeURIComponent(name)}/versions`;
    const { body } = await read(`${versions}/latest`, tokens.bob);
    expect(body.server).toEqual({
      $schema: 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json',
      name,
      title: expect.stringMatching(/^.{1,100}$/),
      description: expect.stringMatching(/^word.{1,95}…$/),
      version: '1.0.0',
      remotes: [{ type: 'streamable-http', url: `${tenant.site.url}/mcp/${tenant.slug}/main/app` }],
    });
    expect((await read(versions, tokens.bob)).body.servers).toEqual([body]);
    expect((await read(`${versions}/1.0.0`, tokens.bob)).body).toEqual(body);
    expect((await read(`${versions}/2.0.0`, tokens.bob)).status).toBe(404);
    expect((await read(versions.replace('app', 'inner'), tokens.ada)).status).toBe(404);
  });

  test('updated_since finds a server that has been listed, or opened by its policy', async () => {
    const since = `?updated_since=${new Date(Date.now() + 1).toISOString()}`;
    expect(await listed(since, tokens.bob)).toEqual([]);
    await inProject('/listing', { listed: true }, staging);
    await savePolicy(tenant, {}, 'moody');
    expect(await listed(since, tokens.bob)).toEqual(['main.moody', 'staging.trial']);
    await inProject('/listing', { listed: false }, staging);
  });

  test('a closed tenant answers as one that does not exist', async () => {
    for (const token of [undefined, (await newTenant()).token]) {
      const [closed, missing] = [await read('', token), await read('', token, 'nobody')];
      expect(closed.status).toBe(401);
      expect(closed.body).toEqual(missing.body);
    }
    expect((await read('', undefined, '%00')).status).toBe(401);
    expect((await ada.api('GET', `/registry/${tenant.slug}/v0.1/servers`)).status).toBe(401);
  });

  test('once it is public, strangers get the listed servers that no policy restricts', async () => {
    await savePolicy(tenant, { allow: { groups: ['leads'] } }, 'moody');
    await savePolicy(tenant, { direct: false }, 'guarded');
    await setPublic(true);
    expect(await listed('')).toEqual(['main.app', 'main.front']);
    expect((await read(`/localhost.${tenant.slug}%2Fstaging.trial/versions`)).status).toBe(404);
    await setPublic(false);
    expect((await read('')).status).toBe(401);
  });

  test('any page may ask, and read a refusal', async () => {
    const preflight = await fetch(`${tenant.site.url}/registry/nobody/v0.1/servers`, { method: 'OPTIONS' });
    expect(preflight.status).toBe(204);
    expect(preflight.headers.get('access-control-allow-headers')).toContain('authorization');
    expect((await read('')).headers.get('access-control-allow-origin')).toBe('*');
  });
});

test('a search upstream says which setting it lacks', async () => {
  expect((await tenant.api('GET', '/upstream-servers')).body.detail).toContain('BERTH_MCP_REGISTRY');
});

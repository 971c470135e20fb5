import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { Terminal } from '../cli/support/terminal.ts';
import { CLIENTS } from '../support/clients.ts';
import type { Endpoint } from '../support/endpoint.ts';
import { deployFunction, handler, sql, type TestFunction } from '../support/functions.ts';
import { request } from '../support/http.ts';
import { connectWithOAuth, SDKS } from '../support/oauth-sdks.ts';
import { CALLBACK, OAuthClient, openShop } from '../support/oauth.ts';
import { type SiteAtPath, siteAtPath } from '../support/path-proxy.ts';
import { serverWith } from '../support/sources.ts';
import { Tenant } from '../support/tenant.ts';

// Berth's own routes also begin with the second.
describe.each(['/tools/berth', '/mcp'])('with the public path %s', (path) => {
  let site: SiteAtPath;
  let shop: Awaited<ReturnType<typeof openShop>>;
  let fn: TestFunction;
  beforeAll(async () => {
    site = await siteAtPath(path, { BERTH_CLIENT_METADATA_DOCUMENTS: 'off' });
    shop = await openShop([], site);
    const code = `const { pathname } = new URL(request.url);
      if (pathname === '/old') return new Response(null, { status: 302, headers: { location: '/new' } });
      return Response.json({ pathname, rows: (await ctx.sql\`SELECT 1 AS one\`).rows });`;
    fn = await deployFunction(shop.tenant, handler(code));
  });
  afterAll(() => site[Symbol.asyncDispose]());

  /** What a person's browser does with an authorization URL. */
  async function allow({ href }: URL): Promise<URL> {
    const { person } = shop;
    const [page = ''] = (await person.api('GET', href)).headers.get('location')!.split('?');
    const { url } = (
      await person.api('POST', page.replace('/console/consent/', '/v1/consents/'), { allow: true })
    ).body;
    return new URL((await person.api('GET', url)).headers.get('location')!);
  }

  describe.each([
    ['keeps', false],
    ['strips', true],
  ])('behind a proxy that %s it', (_name, strips) => {
    beforeEach(() => void Object.assign(site.proxy, { strips, wellKnown: false }));

    test.each(CLIENTS)('%s calls with a token', async (_client, connect) => {
      await using client = await connect(shop.server);
      expect((await client.call('whoami')).content[0].text).toContain('"kind":"token"');
    });

    test('the Registry API gives URLs that have it', async () => {
      const { body } = await request(
        'GET',
        `${site.url}/registry/${shop.tenant.slug}/v0.1/servers`,
        shop.tenant.token,
      );
      expect(body.servers[0].server.remotes[0].url).toBe(shop.server.url);
    });

    test('a client of HTTP+SSE is sent to an endpoint that it reaches', async () => {
      const client = new Client({ name: 'e2e', version: '1.0.0' });
      const requestInit = { headers: { authorization: `Bearer ${shop.tenant.token}` } };
      // oxlint-disable-next-line typescript/no-deprecated
      await client.connect(new SSEClientTransport(new URL(shop.server.url), { requestInit }));
      expect((await client.listTools().finally(() => client.close())).tools).toHaveLength(3);
    });

    describe.each([true, false])("with the host's well-known addresses passed on: %s", (wellKnown) => {
      test.each(SDKS)('%s signs in with OAuth', async (sdk) => {
        site.proxy.wellKnown = wellKnown;
        await using app = await connectWithOAuth(sdk, shop.server.url, CALLBACK, allow);
        expect(JSON.parse(await app.text('whoami')).email).toBe(shop.person.me.name);
      });
    });

    test('metadata is where RFC 8414 and RFC 9728 put it', async () => {
      site.proxy.wellKnown = true;
      const read = async (name: string, url: string) => {
        const { origin, pathname } = new URL(url);
        return (await request('GET', `${origin}/.well-known/${name}${pathname}`)).body;
      };
      for (const resource of [
        shop.server.url,
        `${site.url}/v1/mcp`,
        `${site.url}/data/${shop.tenant.projectId}`,
      ])
        expect(await read('oauth-protected-resource', resource)).toMatchObject({
          resource,
          authorization_servers: [site.url],
        });
      for (const name of ['oauth-authorization-server', 'openid-configuration'])
        expect(await read(name, site.url)).toMatchObject({
          issuer: site.url,
          token_endpoint: `${site.url}/oauth/token`,
          revocation_endpoint: `${site.url}/oauth/revoke`,
          jwks_uri: `${site.url}/oauth/jwks`,
        });
    });

    test('a client that names only the origin as its resource gets a token', async () => {
      const client = await OAuthClient.register(site);
      const answer = await allow(new URL(client.url({ resource: new URL(site.url).origin })));
      expect((await client.redeem(answer)).body.scope).toBe('mcp');
    });

    test('functions and the data API answer', async () => {
      expect((await fn.call('/a')).body).toEqual({ pathname: '/a', rows: [{ one: 1 }] });
      expect((await fn.call('/old')).headers.get('location')).toBe(`${new URL(fn.path_url).pathname}/new`);
      expect((await sql(shop.tenant, 'SELECT 1 AS one')).body.rows).toEqual([{ one: 1 }]);
    });

    test('the OpenAPI document names the public URL', async () => {
      expect((await request('GET', `${site.url}/openapi.json`)).body.servers).toEqual([{ url: site.url }]);
    });

    test('the CLI logs in, and calls by slug and by URL', async () => {
      await using terminal = new Terminal();
      await terminal.berth('login', `${site.url}/console/`, '--token', shop.tenant.token);
      for (const server of ['app', shop.server.url])
        expect((await terminal.berth('call', server, 'whoami')).json.kind).toBe('token');
    });
  });

  describe.each(['console', 'data', 'fn', 'v1', 'mcp'])('a tenant named %s', (slug) => {
    let server: Endpoint;
    beforeAll(async () => {
      const created = await request('POST', `${site.url}/v1/tenants`, site.adminToken, { slug });
      const tenant = new Tenant(site, created.body);
      // With this project, the tenant `v1` has the URLs of REST routes.
      const projects = `/v1/tenants/${tenant.id}/projects`;
      const { body: project } = await tenant.api('POST', projects, { slug: 'projects' }, site.adminToken);
      const placed = new Tenant(site, { ...created.body, project, token: site.adminToken });
      const { token } = await placed.newToken(['mcp']);
      server = (await placed.deploy(serverWith({ hello: `return text('hello');` }))).as(token);
    });

    test.each([true, false])('has its server called and its session ended (stripped: %s)', async (strips) => {
      site.proxy.strips = strips;
      expect(await server.text('hello')).toBe('hello');
      const session = await server.initialize();
      const stream = await session.fetch('GET');
      await stream.body?.cancel();
      expect(stream.headers.get('content-type')).toContain('text/event-stream');
      expect((await session.fetch('DELETE')).ok).toBe(true);
    });
  });

  test("the console's pages and the REST routes keep the URLs that a server's could have", async () => {
    site.proxy.strips = false;
    expect((await request('GET', `${site.url}/console/projects/app`)).body).toContain('<html');
    expect((await shop.tenant.api('GET', '')).body.id).toBe(shop.tenant.projectId);
  });

  test("a function's own host keeps the whole path, and the metrics get no second address", async () => {
    site.proxy.strips = false;
    expect(JSON.parse((await fn.callHost('/v1/me')).body).pathname).toBe(`${path}/v1/me`);
    // `/mcp/metrics` is the one URL of a tenant of that name, which asks for a token.
    for (const name of ['metrics', '%6detrics'])
      expect((await request('GET', `${site.url}/${name}`)).status).toBe(path === '/mcp' ? 401 : 404);
  });

  test('Claude Desktop is told of the bridge, with the path, and of no connector that cannot reach here', async () => {
    await using terminal = new Terminal();
    Object.assign(terminal.env, { BERTH_API_URL: site.url, BERTH_TOKEN: shop.tenant.token });
    const { stderr, json } = await terminal.berth('connect', 'claude-desktop', '--oauth');
    expect(json.mcpServers.app.args).toContain(shop.server.url);
    expect(stderr).not.toContain('connector');
  });

  test('with metadata documents off, clients are told to register', async () => {
    const { body } = await request('GET', `${site.url}/.well-known/oauth-authorization-server`);
    expect(body.client_id_metadata_document_supported).toBeUndefined();
    const client = new OAuthClient(site, 'https://client.test/metadata.json');
    expect((await request('GET', client.url({}))).body).toContain('the client has to register');
  });
});

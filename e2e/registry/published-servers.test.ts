/** Popular servers, deployed as their READMEs say. Each may reach only a stand-in on loopback. */
import { eventually } from '@berth/db/testing';
import { Terminal } from '../cli/support/terminal.ts';
import { Endpoint } from '../support/endpoint.ts';
import { setSecret } from '../support/functions.ts';
import { ALLOWED, type MockServer, mockServer } from '../support/mock-server.ts';
import { TestPlatform } from '../support/platform.ts';
import { descendantsOf, survivorsOf } from '../support/processes.ts';
import { newTenant, type Tenant } from '../support/tenant.ts';

const INSTALL_MS = 240_000;
const official = (name: string) => `@modelcontextprotocol/server-${name}@2026.8.31`;

let platform: TestPlatform;
beforeAll(async () => {
  platform = await (
    await TestPlatform.create({ BERTH_EGRESS_ALLOW: ALLOWED, BERTH_LIMIT_INSTALLS: '8' })
  ).start();
});
afterAll(() => platform.remove());

const hostOf = ({ url }: MockServer) => new URL(url).host;

async function deploy(
  tenant: Tenant,
  standIn: MockServer,
  name: string,
  ...more: string[]
): Promise<Endpoint> {
  await using terminal = new Terminal();
  Object.assign(terminal.env, { BERTH_API_URL: platform.url, BERTH_TOKEN: tenant.token });
  const flags = ['--slug', 'app', '--outbound-host', hostOf(standIn), '--json'];
  const { json } = await terminal.berth('deploy', `npm:${name}`, ...flags, ...more);
  return new Endpoint(json.data[0].url, tenant.token);
}

const toolsOf = async (server: Endpoint): Promise<string[]> =>
  (await server.send('tools/list')).body.result.tools.map(({ name }: { name: string }) => name);

describe('side by side', () => {
  test.concurrent.each([
    ['mongodb-mcp-server@2.1.1', 'list-databases'],
    ['mcp-server-kubernetes@4.1.7', 'kubectl_get'],
  ])(
    '%s lists its tools',
    async (name, tool) => {
      await using standIn = await mockServer();
      expect(await toolsOf(await deploy(await newTenant(platform), standIn, name))).toContain(tool);
    },
    INSTALL_MS,
  );

  test.concurrent(
    "server-memory keeps each caller's graph, privately, across a redeploy",
    async () => {
      await using standIn = await mockServer();
      const tenant = await newTenant(platform);
      const server = await deploy(tenant, standIn, official('memory'));
      const callers = { Ada: server, Grace: server.as((await tenant.newToken(['mcp'])).token) };
      for (const [name, caller] of Object.entries(callers))
        await caller.text('create_entities', {
          entities: [{ name, entityType: 'person', observations: [] }],
        });

      await deploy(tenant, standIn, official('memory'), '--var', 'ROUND=2');
      for (const [name, caller] of Object.entries(callers))
        expect(JSON.parse(await caller.text('read_graph')).entities).toMatchObject([{ name }]);
    },
    INSTALL_MS,
  );

  test.concurrent(
    "server-filesystem, with no arguments, writes under /data from each caller's first call",
    async () => {
      await using standIn = await mockServer();
      const tenant = await newTenant(platform);
      const server = await deploy(tenant, standIn, official('filesystem'));
      for (const content of ['one', 'two', 'three']) {
        const caller = server.as((await tenant.newToken(['mcp'])).token);
        expect(await caller.text('write_file', { path: '/data/note.txt', content })).toContain(
          'Successfully',
        );
        expect(await caller.text('read_text_file', { path: '/data/note.txt' })).toBe(content);
      }
    },
    INSTALL_MS,
  );

  test.concurrent(
    "server-everything's get-env shows only the secret that was named",
    async () => {
      await using standIn = await mockServer();
      const tenant = await newTenant(platform);
      await setSecret(tenant, 'NAMED', { value: 'the-named-value' });
      await setSecret(tenant, 'UNNAMED', { value: 'the-other-value' });
      const shown = await (
        await deploy(tenant, standIn, official('everything'), '--secret', 'NAMED')
      ).text('get-env');
      expect(JSON.parse(shown)).toHaveProperty('NAMED');
      expect(shown).not.toMatch(/UNNAMED|the-other-value/);
    },
    INSTALL_MS,
  );

  test.concurrent(
    "Supabase's server lists organizations with a sealed token",
    async () => {
      const token = 'sbp_0123456789abcdef';
      await using api = await mockServer(({ url, headers }, response) => {
        response.setHeader('content-type', 'application/json');
        if (url!.startsWith('/graphql'))
          response.end(JSON.stringify({ data: { schema: 'type Query { schema: String! }' } }));
        else if (headers.authorization !== `Bearer ${token}`) response.writeHead(401).end('{}');
        else response.end(JSON.stringify([{ id: 'acme', slug: 'acme', name: 'Acme Rockets' }]));
      });
      const tenant = await newTenant(platform);
      await setSecret(tenant, 'SUPABASE_ACCESS_TOKEN', { value: token, hosts: [hostOf(api)] });
      const urls = ['--api-url', api.url, '--content-api-url', `${api.url}/graphql`];
      const name = '@supabase/mcp-server-supabase@0.13.0';
      const server = await deploy(tenant, api, name, '--secret', 'SUPABASE_ACCESS_TOKEN', '--', ...urls);
      expect(await server.text('list_organizations')).toContain('Acme Rockets');
    },
    INSTALL_MS,
  );
});

// Last, since it restarts the platform.
test(
  "Playwright's server opens a page, also after a restart, and after a kill has left its profile locked",
  async () => {
    await using site = await mockServer(({ url }, response) =>
      response.setHeader('content-type', 'text/html').end(`<title>Page ${url}</title>`),
    );
    const server = await deploy(
      await newTenant(platform),
      site,
      '@playwright/mcp@0.0.86',
      '--',
      '--headless',
    );
    const open = (path: string) => server.text('browser_navigate', { url: site.url + path });
    expect(await open('/first')).toContain('Page /first');

    await platform.stop();
    await platform.start();
    expect(await open('/restarted')).toContain('Page /restarted');

    const processes = descendantsOf(platform.pid);
    await platform.stop('SIGKILL');
    await eventually(() => expect(survivorsOf(processes)).toEqual([]));
    await platform.start();
    expect(await open('/killed')).toContain('Page /killed');
  },
  INSTALL_MS,
);

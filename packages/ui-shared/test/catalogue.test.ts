import type { CatalogueEntry } from '@berth/contracts';
import { searchCatalogue, withAskedTools } from '../src/catalogue-search.ts';
import { clientSetup, installLinks } from '../src/client-setups.ts';

const server = (slug: string, description: string | null, ...tools: string[]) =>
  ({
    slug,
    name: slug,
    project: 'main',
    description,
    tools: tools.map((name) => ({ name, description: null })),
  }) as CatalogueEntry;
const SERVERS = [server('github', null, 'create_issue', 'list_pulls'), server('tracker', 'Café issues')];

test.each([
  ['', ['github', 'tracker']],
  ['ISSUE', ['tracker', 'github create_issue']],
  ['github create issue', ['github create_issue']],
  ['cafe', ['tracker']],
  ['create pulls', []],
  ['null', []],
])('a search for %j finds %j', (query, found) => {
  const matches = searchCatalogue(SERVERS, query);
  expect(
    matches.map(({ server: { slug }, tools }) => [slug, ...tools.map(({ name }) => name)].join(' ')),
  ).toEqual(found);
});

test('a search covers the tools that a server gives when asked, whatever becomes of the others', async () => {
  const varying = ['moody', 'down'].map((slug) => ({ ...server(slug, null), tools_vary: true }));
  const servers = await withAskedTools([...SERVERS, ...varying], async ({ slug }) => {
    if (slug === 'down') throw new Error('Paused.');
    return { tools: [{ name: 'refund', description: null }] };
  });
  expect(searchCatalogue(servers, 'refund').map((match) => match.server.slug)).toEqual(['moody']);
});

const target = { slug: 'acme', url: 'https://example.com/~~~/mcp/acme' };

test("Cursor's link survives being read as a query", () => {
  const config = new URL(installLinks(target).cursor).searchParams.get('config')!;
  expect(JSON.parse(atob(config))).toEqual({ url: target.url });
});

test("VS Code's link holds the whole entry", () => {
  const entry = decodeURIComponent(new URL(installLinks(target).vscode).search.slice(1));
  expect(JSON.parse(entry)).toEqual({ name: 'acme', type: 'http', url: target.url });
});

test("Claude Desktop's entry for the one URL names the platform that its token is for", () => {
  const { config } = clientSetup(
    'claude-desktop',
    { ...target, token: 't' },
    { platform: 'linux', berth: ['berth'] },
  );
  expect(config).toHaveProperty('mcpServers.acme.env.BERTH_API_URL', 'https://example.com/~~~');
});

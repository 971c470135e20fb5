import type { CatalogueEntry, CatalogueTool } from '@berth/contracts';

/** So that "create issue" finds `create_issue`, and "cafe" finds "Café". */
const plain = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[-_/.]/g, ' ')
    .toLowerCase();

const textOf = ({ name, description }: CatalogueTool) => plain(`${name} ${description ?? ''}`);

/** Fills in the tools of servers whose code decides who gets which. One that does not answer stays as it is. */
export const withAskedTools = (
  servers: CatalogueEntry[],
  ask: (server: { pid: string; slug: string }) => Promise<{ tools: CatalogueTool[] }>,
): Promise<CatalogueEntry[]> =>
  Promise.all(
    servers.map(async (server) => {
      if (!server.tools_vary) return server;
      const { tools } = await ask({ pid: server.project_id, slug: server.slug }).catch(() => server);
      return { ...server, tools };
    }),
  );

export interface Match {
  server: CatalogueEntry;
  /** Those that have a word which the server's own names and description lack. */
  tools: CatalogueTool[];
}

/** The servers that have every word, in their own text or in one tool's. Those that need no tool for it come first. */
export function searchCatalogue(servers: CatalogueEntry[], query: string): Match[] {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const matches = servers.flatMap((server) => {
    const own = `${textOf(server)} ${plain(`${server.project} ${server.slug}`)}`;
    const left = words.filter((word) => !own.includes(word));
    if (left.length === 0) return { server, tools: [] };
    const tools = server.tools.filter((tool) => {
      const text = textOf(tool);
      return left.every((word) => text.includes(word));
    });
    return tools.length > 0 ? { server, tools } : [];
  });
  return matches.sort((a, b) => Math.sign(a.tools.length) - Math.sign(b.tools.length));
}

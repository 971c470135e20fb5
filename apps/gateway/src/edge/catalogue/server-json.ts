import { shortened } from '../../servers/catalogue/descriptions.ts';
import type { Summary } from './catalogues.service.ts';

const SCHEMA = 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json';
/** The schema's limit for a title and a description. */
const MOST_TEXT = 100;
/** With three slugs, a name then stays within the schema's 200 characters. */
const MOST_OF_HOST = 100;

/** For example `com.example.berth.acme/main.weather`. Slugs have no dots, so names are unique. */
function nameOf({ url, tenant, project, slug }: Summary): string {
  const host = new URL(url).hostname
    .replace(/[^a-z\d.-]/g, '-')
    .split('.')
    .reverse()
    .join('.');
  return `${host.slice(0, MOST_OF_HOST)}.${tenant}/${project}.${slug}`;
}

/** A server in the MCP Registry API's format. Only the live version is listed, because its URL serves no other. */
export function registryEntry(summary: Summary) {
  const { name, slug, description, version, url, updated_at } = summary;
  const title = shortened(name.trim() || slug, MOST_TEXT);
  return {
    server: {
      $schema: SCHEMA,
      name: nameOf(summary),
      title,
      description: shortened(description ?? `The ${slug} server of ${summary.tenant}`, MOST_TEXT),
      version: `${version}.0.0`,
      remotes: [{ type: 'streamable-http', url }],
    },
    _meta: {
      'io.modelcontextprotocol.registry/official': {
        status: 'active',
        publishedAt: updated_at,
        updatedAt: updated_at,
        isLatest: true,
      },
    },
  };
}

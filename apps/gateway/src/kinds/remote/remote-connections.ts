import {
  type Connection,
  forbidden,
  invalid,
  matchesHost,
  type Remote,
  SetConnection,
} from '@berth/contracts';
import type { Connections } from '../../accounts/connections/connections.service.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { type Actor, isAgent } from '../../core/principal.ts';

interface Deploy {
  by: Actor;
  project: OwnedProject;
  slug: string;
  isDryRun: boolean;
}

/** For `oauth: true`: makes the connection by discovery, unless the project has it already. */
async function ensureConnection(
  connections: Connections,
  { by, project, slug, isDryRun }: Deploy,
  url: string,
): Promise<void> {
  if (await connections.find(project, slug)) return;
  const remedy = `berth connections set ${slug} --mcp-url <its URL>`;
  if (isAgent(by, project))
    throw forbidden(
      `remote.oauth: making the connection "${slug}" needs secrets:write. An owner or a developer can make it first: ${remedy}`,
    );
  if (isDryRun) throw invalid(`remote.oauth: a dry run makes no connection. Make it first: ${remedy}`);
  const { data, error } = SetConnection.safeParse({ type: 'oauth', mcp_url: url });
  if (error) throw invalid('remote.url: must be an https:// URL, for OAuth.');
  await connections.set(by, project, slug, data);
}

function checkReaches(
  { name, hosts, header, parameter }: Connection,
  url: URL,
  field: string,
  isInPlace: boolean,
): void {
  if (!matchesHost(hosts, url))
    throw invalid(
      `${field}: the connection "${name}" goes only to ${hosts.join(', ')}, and not to ${url.host}.`,
    );
  if (!isInPlace)
    throw invalid(
      `${field}: the connection "${name}" goes only in ${header ? `the header ${header}` : `the parameter ${parameter}`}.`,
    );
}

/** Completes a remote server's settings, and refuses a connection whose credentials would never reach it. */
export async function withConnections(
  connections: Connections,
  deploy: Deploy,
  remote: Remote,
): Promise<Remote> {
  const headers = { ...remote.headers };
  if (remote.oauth && !Object.keys(headers).some((name) => name.toLowerCase() === 'authorization')) {
    await ensureConnection(connections, deploy, remote.url);
    headers.authorization = { connection: deploy.slug };
  }
  for (const [where, sources] of Object.entries({ headers, query: remote.query ?? {} })) {
    for (const [name, source] of Object.entries(sources)) {
      const connection =
        'connection' in source && (await connections.find(deploy.project, source.connection));
      if (!connection) continue;
      const isInPlace =
        where === 'query' ? connection.parameter === name : connection.header === name.toLowerCase();
      checkReaches(connection, new URL(remote.url), `remote.${where}.${name}`, isInPlace);
      if (connection.type === 'oauth' && name.toLowerCase() === 'authorization')
        headers[name] = { scheme: 'Bearer', ...source };
    }
  }
  return Object.keys(headers).length > 0 ? { ...remote, headers } : remote;
}

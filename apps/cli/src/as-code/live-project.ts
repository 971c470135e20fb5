import type {
  Connection,
  FunctionSource,
  Policy,
  Secret,
  ServerDetail,
  VersionSource,
  VersionUpload,
} from '@berth/contracts';
import type { ProjectApi } from '../api/client.ts';
import { Names } from './names.ts';

export interface LiveServer extends ServerDetail {
  source: VersionSource;
  /** Of a server that is made from code. */
  upload: VersionUpload | undefined;
  policy: Policy;
}

export interface LiveProject {
  /** Those that its code can get. */
  secrets: Map<string, Secret>;
  connections: Map<string, Connection>;
  functions: Map<string, FunctionSource & { revision: string }>;
  servers: Map<string, LiveServer>;
  names: Names;
}

async function readServer(api: ProjectApi, slug: string): Promise<LiveServer> {
  const server = await api.send('GET /v1/projects/:pid/servers/:slug', { slug });
  const { version, kind } = server;
  const [source, upload, policy] = await Promise.all([
    api.send('GET /v1/projects/:pid/servers/:slug/versions/:version/source', { slug, version }),
    kind === 'code'
      ? api.send('GET /v1/projects/:pid/servers/:slug/versions/:version/upload', { slug, version })
      : undefined,
    api.send('GET /v1/projects/:pid/servers/:slug/policy', { slug }),
  ]);
  return { ...server, source, upload, policy };
}

export async function readLiveProject(api: ProjectApi): Promise<LiveProject> {
  const [secrets, connections, functions, servers] = await Promise.all([
    api.list('GET /v1/projects/:pid/secrets'),
    api.list('GET /v1/projects/:pid/connections'),
    api.list('GET /v1/projects/:pid/functions'),
    api.list('GET /v1/projects/:pid/servers'),
  ]);
  const offered = secrets.filter(({ source, available }) => source === 'project' || available !== false);
  const live: LiveProject = {
    // A project's own wins over a shared one.
    secrets: new Map(
      offered.toSorted((a, b) => b.source.localeCompare(a.source)).map((secret) => [secret.name, secret]),
    ),
    connections: new Map(connections.map((connection) => [connection.name, connection])),
    functions: new Map(),
    servers: new Map(),
    names: await Names.load(api, servers[0]?.slug),
  };
  for (const { slug, revision } of functions)
    live.functions.set(slug, {
      ...(await api.send('GET /v1/projects/:pid/functions/:slug/source', { slug })),
      revision,
    });
  for (const { slug } of servers) live.servers.set(slug, await readServer(api, slug));
  return live;
}

import type { Dispatcher, Host, JsonObject } from '../host.ts';
import { localServers, type Registration, webServers } from '../registry.ts';
import { isServerClass, McpServer, serverName } from '../server.ts';
import { KitDispatcher } from './dispatcher.ts';

export interface ExposedServer {
  via: 'default' | 'web' | 'local';
  /** The last segment of an `Mcp.web` path, or an `Mcp.local` key. */
  key: string | null;
  name: string;
}

type Server = Registration['server'];

const classOf = (server: Server) => (server instanceof McpServer ? server.constructor : server);
const quoted = (keys: Iterable<string>) => [...keys].map((key) => `"${key}"`).join(', ');

function defaultExport({ default: server }: JsonObject): Server | undefined {
  return isServerClass(server) || server instanceof McpServer ? server : undefined;
}

/** `exports` is the namespace of the entry module, which must have run. No server is constructed. */
export function exposedServers(exports: JsonObject): ExposedServer[] {
  const exported = defaultExport(exports);
  const entry = (via: ExposedServer['via'], key: string | null, server: Server) => ({
    via,
    key,
    name: serverName(classOf(server)),
  });
  return [
    ...(exported ? [entry('default', null, exported)] : []),
    ...[...webServers].map(([key, { server }]) => entry('web', key, server)),
    ...[...localServers].map(([key, { server }]) => entry('local', key, server)),
  ];
}

function nothingToDeploy(exports: JsonObject, slug: string): Error {
  const [local] = localServers.values();
  const candidate = Object.values(exports).find(isServerClass) ?? (local && classOf(local.server));
  const name = candidate?.name || 'MyServer';
  const cause = local
    ? `Only Mcp.local servers are registered (${quoted(localServers.keys())}), and those are for \`berth stdio\`.`
    : 'The entry module neither default-exports nor registers a server.';
  return new Error(
    `${cause} Add \`export default ${name};\` or \`Mcp.web('/mcp/${slug}', ${name});\` to it.`,
  );
}

function pick(exports: JsonObject, slug: string): Registration {
  const named = webServers.get(slug);
  if (named) return named;

  const exported = defaultExport(exports);
  // Deploying a registered class under another name must not shed its scopes and middleware.
  const [only, ...others] = [...webServers.values()].filter(
    ({ server }) => !exported || server === classOf(exported),
  );
  if (others.length > 0) {
    throw new Error(
      `No server is registered as "${slug}". Mcp.web registers ${quoted(webServers.keys())}: deploy under one of those names.`,
    );
  }
  if (exported) return { ...only, server: exported };
  if (only) return only;
  throw nothingToDeploy(exports, slug);
}

/** Serves the `Mcp.web` server named `slug`, else the default export, else the only `Mcp.web` server. */
export function createDispatcher(exports: JsonObject, slug: string, host: Host): Dispatcher {
  return new KitDispatcher(pick(exports, slug), host);
}

export function createLocalDispatcher(key: string, host: Host): Dispatcher {
  const registration = localServers.get(key);
  if (registration) return new KitDispatcher(registration, host);
  const known = localServers.size > 0 ? `Mcp.local registers ${quoted(localServers.keys())}. ` : '';
  throw new Error(
    `No local server is registered as "${key}". ${known}Add \`Mcp.local('${key}', MyServer);\`.`,
  );
}

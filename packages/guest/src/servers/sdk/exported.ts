import type { JsonObject } from '@berth/mcp/runtime';
import type { ClientHost, Connection, FetchHandler, RpcMessage } from '@berth/mcp-client';

/** How Berth reaches an SDK server. */
export type EntryPoint = Connection | FetchHandler;

type Method = (...args: unknown[]) => unknown;

/** What Cloudflare passes a handler last. Work outlives its request here without being told to. */
const EXECUTION_CONTEXT = { waitUntil() {}, passThroughOnException() {}, props: {} };

function methodOf(value: unknown, name: string): Method | undefined {
  const method = (value as JsonObject | null | undefined)?.[name];
  return typeof method === 'function' ? (method as Method).bind(value) : undefined;
}

const isSdkServer = (value: unknown) =>
  methodOf(value, 'connect') &&
  (methodOf(value, 'setRequestHandler') ?? methodOf(value, 'resource') ?? methodOf(value, 'registerTool'));
const isClass = (value: Function) => Function.prototype.toString.call(value).startsWith('class');

/** Connects a server object to a transport that hands messages straight over. */
async function connectDirectly(server: unknown): Promise<Connection> {
  const transport = {
    onmessage: (_message: RpcMessage) => {},
    start: async () => {},
    close: async () => {},
    send: async (message: RpcMessage) => connection.onMessage(message),
  };
  const connection: Connection = { onMessage() {}, send: async (message) => transport.onmessage(message) };
  await methodOf(server, 'connect')?.(transport);
  return connection;
}

export interface Exported {
  /**
   * How likely it is to be the way in. A `likely` one could be a helper beside a server that connects
   * itself, and a `possible` one is most often that very server.
   */
  likelihood: 'certain' | 'likely' | 'possible';
  connect(): EntryPoint | Promise<EntryPoint>;
}

function connectHandler(handler: Method, host: ClientHost): FetchHandler {
  return async (request) => {
    const response = await handler(request, host.env, EXECUTION_CONTEXT);
    if (!isSdkServer(response)) return response as Response;
    throw new TypeError(
      'The default export makes a server, but needs arguments. Export a function without parameters that calls it.',
    );
  };
}

/** A function without parameters may make the server. A factory that throws will do so again as a handler. */
async function connectFunction(main: Method, host: ClientHost): Promise<EntryPoint> {
  const made = main.length === 0 ? await (async () => main())().catch(() => {}) : undefined;
  return isSdkServer(made)
    ? await connectDirectly(made)
    : connectHandler(methodOf(made, 'fetch') ?? main, host);
}

function namedServer(exports: JsonObject): Exported | undefined {
  const names = Object.keys(exports).filter((name) => isSdkServer(exports[name]));
  const [only, ...others] = new Set(names.map((name) => exports[name]));
  if (!only) return undefined;
  return {
    likelihood: 'possible',
    connect() {
      if (others.length === 0) return connectDirectly(only);
      throw new Error(
        `It exports several servers: ${names.join(', ')}. Choose one, as in \`export default ${names[0]};\`.`,
      );
    },
  };
}

/** Finds a fetch handler, a server that nobody has connected, or its factory, among the entry module's exports. */
export function exportedServer(exports: JsonObject, host: ClientHost): Exported | undefined {
  const main = exports.default;
  const handler = methodOf(main, 'fetch') ?? methodOf(exports, 'fetch') ?? methodOf(exports, 'POST');
  if (handler) return { likelihood: 'certain', connect: () => connectHandler(handler, host) };
  if (isSdkServer(main)) return { likelihood: 'likely', connect: () => connectDirectly(main) };
  if (typeof main === 'function' && !isClass(main))
    return { likelihood: 'likely', connect: () => connectFunction(main as Method, host) };
  return namedServer(exports);
}

import { METHODS } from '@berth/contracts/wire-names';
import { type JsonObject, type LogLevel, type Manifest, McpError } from '@berth/mcp/runtime';
import type { Connection } from './connection.ts';
import { handshake, type Opening, type ServerDescription } from './handshake.ts';
import { type ClientCall, type ClientHost, nextTurn } from './host.ts';
import { argumentAt, encodeHeader, type ParamHeader, paramHeadersOf } from './param-headers.ts';
import { Peer } from './peer.ts';
import { Subscriptions } from './subscriptions.ts';

const RESOURCE_NOT_FOUND = -32_002;
const METHOD_NOT_FOUND = -32_601;
const INVALID_PARAMS = -32_602;

const SETTLING_ROUNDS = 8;
/** The client may run in a worker, so no server may fill its memory. Even an empty page counts. */
const [MOST_LIST_CHARACTERS, PAGE_CHARACTERS] = [32 * 1024 * 1024, 4096];

const LISTS = {
  'tools/list': { key: 'tools', capability: 'tools' },
  'prompts/list': { key: 'prompts', capability: 'prompts' },
  'resources/list': { key: 'resources', capability: 'resources' },
  'resources/templates/list': { key: 'resourceTemplates', capability: 'resources' },
};
type ListMethod = keyof typeof LISTS;
type Definition = { name: string } & JsonObject;

const LOG_LEVELS: Record<string, LogLevel> = {
  debug: 'debug',
  info: 'info',
  notice: 'info',
  warning: 'warning',
};

/** Such a server can add a tool at any time, with nothing in its code to show for it. */
export const SDK_ABILITIES = { default_state: 'per_caller', needs_subscriptions: true, changes_lists: true };

/** The SDKs' low-level servers let a schema leave out its type, and clients refuse the whole list for it. */
const withObjectInput = (tool: Definition): Definition => ({
  ...tool,
  inputSchema: { type: 'object', ...(tool.inputSchema as JsonObject | undefined) },
});

/** An MCP server at the other end of a connection. Berth is its only client, and passes on the calls of all callers. */
export class ConnectedServer {
  readonly #peer: Peer;
  #description: ServerDescription | undefined;
  /** Tools that refuse any call that is not a task of the server's own. */
  #taskOnly = new Set<unknown>();
  #paramHeaders = new Map<unknown, ParamHeader[]>();
  #subscriptions: Subscriptions | undefined;

  private constructor(
    connection: Connection,
    private readonly host: ClientHost,
  ) {
    this.#peer = new Peer(connection, host, (method, params, call) => this.#hear(method, params, call));
  }

  /**
   * On a stream, the older opening usually goes first: an old server may ignore the newer. A fetch handler always
   * answers, and without a session it can ask questions and announce changes only in the newer revision.
   */
  static async open(
    connection: Connection,
    slug: string,
    host: ClientHost,
    opening: Opening = connection.isHttp ? 'modern' : 'legacy',
  ): Promise<ConnectedServer> {
    const server = new ConnectedServer(connection, host);
    const description = await handshake(server.#peer, slug, opening);
    server.#subscriptions = host.outsideCalls(
      () => new Subscriptions(server.#peer, description.capabilities),
    );
    // Servers add tools once they know their client. That is no news to anyone, so it is not announced.
    await nextTurn();
    if (description.capabilities.tools) await server.list('tools/list');
    server.#description = description;
    return server;
  }

  get isModern(): boolean {
    return this.#peer.isModern;
  }

  /** Gives a server time to act on an answer, which MCP has no way to acknowledge. A busy machine makes this longer. */
  async settle(): Promise<void> {
    for (let rounds = 0; rounds < SETTLING_ROUNDS; rounds++) {
      await nextTurn();
      await this.#peer.request('ping').catch(() => {});
    }
  }

  async handle(call: ClientCall): Promise<JsonObject> {
    const { method, params } = call;
    if (method === METHODS.servers)
      return { servers: [{ via: 'sdk', key: null, name: this.#description?.info.name }] };
    if (method === METHODS.manifest) return { ...SDK_ABILITIES, ...(await this.manifest()) };
    if (Object.hasOwn(LISTS, method))
      return { [LISTS[method as ListMethod].key]: await this.list(method as ListMethod) };
    if (method === 'tools/call') return await this.#callTool(call);
    if (method !== METHODS.subscribe) return await this.#forward(call);
    // Outside the call, so that what the server sends later is not taken for this caller's.
    await this.host.outsideCalls(() => this.#subscriptions?.add(params.uris as string[]));
    return {};
  }

  #callTool(call: ClientCall): Promise<JsonObject> {
    // Servers that check their own input expect an object.
    const params = { ...call.params, arguments: call.params.arguments ?? {} };
    if (this.#taskOnly.has(call.params.name)) return this.#runAsTask(params, call);
    const headers = (this.#paramHeaders.get(call.params.name) ?? []).flatMap(({ header, path }) => {
      const value = argumentAt(params.arguments, path);
      return value === undefined ? [] : [[header, encodeHeader(String(value))] as const];
    });
    return this.#peer.request('tools/call', params, { call, headers: Object.fromEntries(headers) });
  }

  async #forward(call: ClientCall): Promise<JsonObject> {
    try {
      return await this.#peer.request(call.method, call.params, { call });
    } catch (error) {
      if (!(error instanceof McpError && error.code === RESOURCE_NOT_FOUND)) throw error;
      throw new McpError(INVALID_PARAMS, error.message, { uri: call.params.uri });
    }
  }

  async #runAsTask(params: JsonObject, call: ClientCall): Promise<JsonObject> {
    const started = await this.#peer.request('tools/call', { ...params, task: {} }, { call });
    const taskId = (started.task as JsonObject | undefined)?.taskId;
    if (taskId === undefined) return started;
    const { _meta, ...result } = await this.#peer.request('tasks/result', { taskId }, { call });
    if (call.cancelled) await this.#peer.request('tasks/cancel', { taskId }).catch(() => {});
    return result;
  }

  /** Every page of a list. Servers often declare a capability and leave some of its lists out. */
  async list(method: ListMethod): Promise<Definition[]> {
    const { key, capability } = LISTS[method];
    if (this.#description && !this.#description.capabilities[capability]) return [];
    const pages: Definition[][] = [];
    const seen = new Set<unknown>();
    let characters = 0;
    for (let cursor: unknown; !seen.has(cursor);) {
      seen.add(cursor);
      const page: JsonObject = await this.#peer.request(method, { cursor }).catch((error: unknown) => {
        if (error instanceof McpError && error.code === METHOD_NOT_FOUND) return {};
        throw error;
      });
      characters += JSON.stringify(page).length + PAGE_CHARACTERS;
      if (characters > MOST_LIST_CHARACTERS) throw new Error(`The server's ${method} does not end.`);
      pages.push((page[key] ?? []) as Definition[]);
      cursor = page.nextCursor || undefined;
    }
    return key === 'tools' ? this.#learnTools(pages.flat()) : pages.flat();
  }

  /** How a tool runs is between the server and us. Callers get Berth's tasks. */
  #learnTools(tools: Definition[]): Definition[] {
    const needsTask = ({ execution }: Definition) =>
      (execution as JsonObject | undefined)?.taskSupport === 'required';
    this.#taskOnly = new Set(tools.filter(needsTask).map(({ name }) => name));
    if (this.#peer.isModern)
      this.#paramHeaders = new Map(tools.map(({ name, inputSchema }) => [name, paramHeadersOf(inputSchema)]));
    return tools.map(({ execution: _execution, ...tool }) => withObjectInput(tool));
  }

  /** Given `resources`, it does not ask for them. */
  async manifest(resources?: Definition[]): Promise<Manifest> {
    const { capabilities, ...description } = this.#description as ServerDescription;
    const { tasks: _tasks, ...offered } = capabilities;
    const tools = await this.list('tools/list');
    return {
      ...description,
      capabilities: offered,
      tools,
      resources: resources ?? (await this.list('resources/list')),
      resource_templates: await this.list('resources/templates/list'),
      prompts: await this.list('prompts/list'),
      tool_policies: tools
        .filter(({ name }) => this.#taskOnly.has(name))
        .map(({ name }) => ({ name, scopes: [], long_running: true })),
      scopes: [],
      scopes_supported: [],
      dynamic_lists: false,
      middleware: false,
      warnings: [],
    };
  }

  #hear(method: string, { _meta, ...params }: JsonObject, call: ClientCall | undefined): void {
    if (method === 'notifications/message') {
      (call ?? this.host).log(LOG_LEVELS[String(params.level)] ?? 'error', params.data);
      call?.notify(method, params);
    } else if (method === 'notifications/elicitation/complete') {
      // It comes after its call has ended, as often as not.
      if (call) this.host.notify(method, params, call.identity);
    } else if (this.#description) this.host.notify(method, params);
  }
}

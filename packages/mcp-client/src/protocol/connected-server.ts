import { METHODS } from '@berth/contracts/wire-names';
import { type JsonObject, type LogLevel, type Manifest, McpError } from '@berth/mcp/runtime';
import type { Connection } from './connection.ts';
import { INVALID_PARAMS, isRefusal, RESOURCE_NOT_FOUND } from './failures.ts';
import { handshake, type Opening, type ServerDescription } from './handshake.ts';
import { type ClientCall, type ClientHost, nextTurn } from './host.ts';
import { argumentAt, encodeHeader, type ParamHeader, paramHeadersOf } from './param-headers.ts';
import { Peer } from './peer.ts';
import { LISTS, type ListMethod, readList } from './paging.ts';
import { type Definition, repairResult } from './repairs.ts';
import { asksForTasks, isTaskOnly, runAsTask, withoutTaskMarks } from './server-tasks.ts';
import { Subscriptions } from './subscriptions.ts';

const SETTLING_ROUNDS = 8;

const LOG_LEVELS: Record<string, LogLevel> = {
  debug: 'debug',
  info: 'info',
  notice: 'info',
  warning: 'warning',
};

/** Such a server can add a tool at any time, with nothing in its code to show for it. */
export const SDK_ABILITIES = { default_state: 'per_caller', needs_subscriptions: true, changes_lists: true };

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
    opening: Opening = connection.isHttp ? 'http' : 'legacy',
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
    if (method !== METHODS.subscribe) {
      const result = await (method === 'tools/call' ? this.#callTool(call) : this.#forward(call));
      return this.isModern ? result : repairResult(result, method);
    }
    // Outside the call, so that what the server sends later is not taken for this caller's.
    await this.host.outsideCalls(() => this.#subscriptions?.add(params.uris as string[]));
    return {};
  }

  #callTool(call: ClientCall): Promise<JsonObject> {
    // Servers that check their own input expect an object.
    const params = { ...call.params, arguments: call.params.arguments ?? {} };
    const headers = (this.#paramHeaders.get(call.params.name) ?? []).flatMap(({ header, path }) => {
      const value = argumentAt(params.arguments, path);
      return value === undefined ? [] : [[header, encodeHeader(String(value))] as const];
    });
    const options = { call, headers: Object.fromEntries(headers) };
    if (this.#taskOnly.has(call.params.name)) return runAsTask(this.#peer, params, options);
    return this.#peer.request('tools/call', params, options).catch((error: unknown) => {
      if (!this.isModern || !asksForTasks(error)) throw error;
      return runAsTask(this.#peer, params, options);
    });
  }

  async #forward(call: ClientCall): Promise<JsonObject> {
    try {
      return await this.#peer.request(call.method, call.params, { call });
    } catch (error) {
      if (!(error instanceof McpError && error.code === RESOURCE_NOT_FOUND)) throw error;
      throw new McpError(INVALID_PARAMS, error.message, { uri: call.params.uri });
    }
  }

  async list(method: ListMethod): Promise<Definition[]> {
    if (this.#description && !this.#description.capabilities[LISTS[method].capability]) return [];
    const items = await readList(method, (params) => this.#peer.request(method, params));
    return method === 'tools/list' ? this.#learnTools(items) : items;
  }

  /** A list that fails does not keep a client from using the rest of the server. */
  listUnlessRefused(method: ListMethod, warnings: string[]): Promise<Definition[]> {
    return this.list(method).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      warnings.push(`The server answers ${method} with an error, so that list is empty: ${error.message}`);
      return [];
    });
  }

  /** How a tool runs is between the server and us. Callers get Berth's tasks. */
  #learnTools(tools: Definition[]): Definition[] {
    this.#taskOnly = new Set(tools.filter(isTaskOnly).map(({ name }) => name));
    if (this.#peer.isModern)
      this.#paramHeaders = new Map(tools.map(({ name, inputSchema }) => [name, paramHeadersOf(inputSchema)]));
    return tools.map(withoutTaskMarks);
  }

  /** Given `resources`, it does not ask for them. */
  async manifest(resources?: Definition[]): Promise<Manifest> {
    const { capabilities, ...description } = this.#description as ServerDescription;
    const { tasks: _tasks, ...offered } = capabilities;
    const tools = await this.list('tools/list');
    const warnings: string[] = [];
    return {
      ...description,
      capabilities: offered,
      tools,
      resources: resources ?? (await this.listUnlessRefused('resources/list', warnings)),
      resource_templates: await this.listUnlessRefused('resources/templates/list', warnings),
      prompts: await this.listUnlessRefused('prompts/list', warnings),
      tool_policies: tools
        .filter(({ name }) => this.#taskOnly.has(name))
        .map(({ name }) => ({ name, scopes: [], long_running: true })),
      scopes: [],
      scopes_supported: [],
      dynamic_lists: false,
      middleware: false,
      warnings,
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

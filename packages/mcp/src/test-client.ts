import type { McpContent, ResourceContents } from './content.ts';
import type { Call, Caller, JsonObject, LogLevel, SpanAttributes } from './host.ts';
import type { McpPromptMessage } from './prompt.ts';
import type { McpResolver } from './resolver.ts';
import type { PromptDefinition, ResourceDefinition, ToolDefinition } from './runtime/definitions.ts';
import { KitDispatcher } from './runtime/dispatcher.ts';
import { isInputRefusal } from './runtime/mounted-tool.ts';
import { holdsScope } from './scopes.ts';
import type { McpServer, ServerClass } from './server.ts';
import { playClient, type PlayedClient } from './test-answers.ts';
import type { McpToolProgress, McpToolResult } from './tool.ts';

export interface McpTestClientOptions extends PlayedClient {
  resolver?: McpResolver;
  /** Becomes the context's `env`. `process.env` is left alone. */
  env?: Record<string, string>;
  /** Who calls. Given one, the client enforces `@Scopes` as the gateway does. */
  caller?: Partial<Caller>;
}

interface CallOptions {
  onProgress?: (update: McpToolProgress) => void;
  signal?: AbortSignal;
}

/** Handlers and tests see only what would survive the trip to a client. */
const overTheWire = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

/** Runs a server in this process, through the dispatcher that production uses. */
export class McpTestClient {
  readonly logs: { level: LogLevel; values: unknown[] }[] = [];
  readonly spans: { name: string; attributes: SpanAttributes }[] = [];
  readonly notifications: { method: string; params?: JsonObject }[] = [];
  readonly #dispatcher: KitDispatcher;
  readonly #caller: Caller;
  readonly #checksScopes: boolean;
  readonly #client: ReturnType<typeof playClient>;

  constructor(
    server: ServerClass | McpServer,
    { resolver, env = {}, caller, ...rest }: McpTestClientOptions = {},
  ) {
    this.#client = playClient(rest);
    this.#caller = { id: 'test', kind: 'token', name: 'test', scopes: ['mcp'], ...caller };
    this.#checksScopes = caller !== undefined;
    this.#dispatcher = new KitDispatcher(
      { server, resolver },
      { env, notify: (method, params) => this.notifications.push({ method, ...(params && { params }) }) },
    );
  }

  /** Throws on an unknown tool, bad input or a handler's exception. `McpResponse.error` is returned. */
  async callTool(
    name: string,
    input: JsonObject = {},
    onProgress?: CallOptions['onProgress'],
    signal?: AbortSignal,
  ): Promise<McpToolResult> {
    if (this.#checksScopes) await this.#checkScopes(name);
    return await this.#send('tools/call', { name, arguments: input }, { onProgress, signal });
  }

  async readResource(uri: string): Promise<string | Uint8Array> {
    const { contents } = await this.#send<{ contents: [ResourceContents] }>('resources/read', { uri });
    const [body] = contents;
    return 'text' in body ? body.text : Uint8Array.from(atob(body.blob), (byte) => byte.charCodeAt(0));
  }

  /** Plain text comes back as a string, the way a prompt writes it. */
  async getPrompt(name: string, args: JsonObject = {}): Promise<McpPromptMessage[]> {
    type Result = { messages: (McpPromptMessage & { content: McpContent })[] };
    const { messages } = await this.#send<Result>('prompts/get', { name, arguments: args });
    return messages.map(({ role, content }) => ({
      role,
      content: content.type === 'text' && !content.annotations && !content._meta ? content.text : content,
    }));
  }

  async complete(
    target: { prompt: string } | { resource: string },
    argument: string,
    value = '',
    filled: Record<string, string> = {},
  ): Promise<string[]> {
    const { completion } = await this.#send<{ completion: { values: string[] } }>('completion/complete', {
      ref:
        'prompt' in target
          ? { type: 'ref/prompt', name: target.prompt }
          : { type: 'ref/resource', uri: target.resource },
      argument: { name: argument, value },
      context: { arguments: filled },
    });
    return completion.values;
  }

  async listTools(): Promise<ToolDefinition[]> {
    return (await this.#send<{ tools: ToolDefinition[] }>('tools/list')).tools;
  }

  /** Fixed resources, then templates, whose `uri` is the template. */
  async listResources(): Promise<(ResourceDefinition & { uri: string })[]> {
    type Fixed = { resources: (ResourceDefinition & { uri: string })[] };
    type Templates = { resourceTemplates: (ResourceDefinition & { uriTemplate: string })[] };
    const { resources } = await this.#send<Fixed>('resources/list');
    const { resourceTemplates } = await this.#send<Templates>('resources/templates/list');
    return [...resources, ...resourceTemplates.map((found) => ({ ...found, uri: found.uriTemplate }))];
  }

  async listPrompts(): Promise<PromptDefinition[]> {
    return (await this.#send<{ prompts: PromptDefinition[] }>('prompts/list')).prompts;
  }

  assertToolExists(name: string): void {
    this.#assertExists('tool', name);
  }

  assertToolCount(expected: number): void {
    this.#assertCount('tool', expected);
  }

  assertResourceExists(uri: string): void {
    this.#assertExists('resource', uri);
  }

  assertResourceCount(expected: number): void {
    this.#assertCount('resource', expected);
  }

  assertPromptExists(name: string): void {
    this.#assertExists('prompt', name);
  }

  assertPromptCount(expected: number): void {
    this.#assertCount('prompt', expected);
  }

  /** Assertions are synchronous and `shouldRegister` need not be, so they count hidden items too. */
  #declared(kind: 'tool' | 'resource' | 'prompt'): string[] {
    return [...this.#dispatcher.catalog[`${kind}s`].keys()];
  }

  #assertExists(kind: 'tool' | 'resource' | 'prompt', key: string): void {
    const keys = this.#declared(kind);
    if (!keys.includes(key))
      throw new Error(`Expected ${kind} "${key}", but the server has ${keys.join(', ') || 'none'}.`);
  }

  #assertCount(kind: 'tool' | 'resource' | 'prompt', expected: number): void {
    const { length } = this.#declared(kind);
    if (length !== expected)
      throw new Error(
        `Expected ${expected} ${kind}${expected === 1 ? '' : 's'}, but the server has ${length}.`,
      );
  }

  async #checkScopes(name: string): Promise<void> {
    const needed = this.#dispatcher.catalog.tools.get(name)?.scopes ?? [];
    const missing = needed.filter((scope) => !holdsScope(this.#caller.scopes, scope));
    // A hidden tool must look unknown, whatever scopes it needs.
    if (missing.length > 0 && (await this.listTools()).some((tool) => tool.name === name))
      throw new Error(`Tool "${name}" needs scopes that the caller lacks: ${missing.join(', ')}.`);
  }

  async #send<T>(method: string, params: JsonObject = {}, options: CallOptions = {}): Promise<T> {
    const { onProgress, signal = new AbortController().signal } = options;
    signal.throwIfAborted();
    const exceptions: unknown[] = [];
    const call: Call = {
      ...this.#client,
      method,
      params: overTheWire(params),
      caller: this.#caller,
      signal,
      get cancelled() {
        return signal.aborted;
      },
      progress: async (update) => onProgress?.(overTheWire(update)),
      notify: (sent, params) => this.notifications.push({ method: sent, params: overTheWire(params) }),
      log: (level, ...values) => this.logs.push({ level, values }),
      span: async (name, attributes, work) => {
        this.spans.push({ name, attributes });
        return await work();
      },
      exception: (error) => exceptions.push(error),
    };
    // A test is better served by the handler's own exception, with its stack, than by the wire's form of it.
    const result = await this.#dispatcher.handle(call).catch((error: unknown) => {
      throw exceptions.length > 0 ? exceptions[0] : error;
    });
    signal.throwIfAborted();
    if (exceptions.length > 0) throw exceptions[0];
    if (isInputRefusal(result)) throw new Error(result.content[0].text.replace(/^Error: /, ''));
    return overTheWire(result) as T;
  }
}

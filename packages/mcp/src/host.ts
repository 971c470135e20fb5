/** The boundary between the kit and whatever runs it: a sandbox in production, or the test client. */

export type JsonObject = Record<string, unknown>;
export type LogLevel = 'debug' | 'info' | 'warning' | 'error';
export type SpanAttributes = Record<string, string | number | boolean>;

/** Who is calling. Never holds the token. */
export interface Caller {
  /** Stable for one token or person, or for one anonymous session. */
  id: string;
  /** `person` is a member of the tenant, and `external` a user of the server's own identity provider. */
  kind: 'token' | 'person' | 'external' | 'operator' | 'anonymous';
  name: string;
  /** For display. Berth sends no mail, so it has not verified the address. */
  email?: string;
  scopes: string[];
  /** The names of the tenant's groups that they are in, if any. */
  groups?: string[];
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface Question {
  method: 'elicitation/create' | 'sampling/createMessage' | 'roots/list';
  params?: JsonObject;
}

/** Where a task keeps its steps' results, as JSON text. */
export interface StepStore {
  recall(name: string): string | undefined;
  /** Resolves once it is stored. */
  remember(name: string, json: string): Promise<void>;
}

/** What lasts as long as the server does. */
export interface Host {
  env: Readonly<Record<string, string>>;
  /** Sends a notification that belongs to no call, such as a list change. */
  notify(method: string, params?: JsonObject): void;
}

/** One request, in MCP 2026-07-28 without its envelope. */
export interface Call {
  method: string;
  params: JsonObject;
  caller: Caller;
  /** The client's. */
  capabilities: JsonObject;
  /** What the tool's `prepare` returned, if an earlier request has run it. */
  prepared?: JsonObject;
  /** Only a task has one. */
  steps?: StepStore;
  /** Made on first use, because most calls never look at it. */
  readonly signal: AbortSignal;
  /** Whether the call was cancelled; cheaper than reading `signal`. */
  readonly cancelled: boolean;
  /** Resolves once the update is on its way, so a generator cannot outrun the link. */
  progress(update: Progress): Promise<void>;
  /** Rejects if the call is cancelled first. */
  ask(key: string, question: Question): Promise<JsonObject>;
  /** Sends a notification to this call's client. */
  notify(method: string, params: JsonObject): void;
  log(level: LogLevel, ...values: unknown[]): void;
  span<T>(name: string, attributes: SpanAttributes, work: () => T | Promise<T>): Promise<T>;
  /** Records an exception that the dispatcher turns into a result. */
  exception(error: unknown): void;
}

export interface ToolPolicy {
  name: string;
  scopes: string[];
  long_running: boolean;
  task_required?: boolean;
  prepares?: boolean;
  attempts?: number;
}

/** What a server offers, recorded at deploy. Lists hold MCP definitions, hidden items included. */
export interface Manifest {
  info: { name: string; version: string } & JsonObject;
  instructions?: string;
  capabilities: JsonObject;
  tools: ({ name: string } & JsonObject)[];
  resources: JsonObject[];
  resource_templates: JsonObject[];
  prompts: JsonObject[];
  /** What the gateway must know before it runs a tool. Tools with nothing to declare are left out. */
  tool_policies: ToolPolicy[];
  /** Scopes that every caller needs, and those advertised to OAuth clients. */
  scopes: string[];
  scopes_supported: string[];
  /** The lists depend on the caller or the moment, so the gateway asks for them each time. */
  dynamic_lists: boolean;
  /** The gateway sends `berth/admit` before each request. */
  middleware: boolean;
  warnings: string[];
}

export interface Dispatcher {
  manifest(): Promise<Manifest>;
  /** Resolves to the method's result. Rejects with an `McpError` for a JSON-RPC error. */
  handle(call: Call): Promise<JsonObject>;
}

/** The params of `berth/admit`: a request that the server's middleware may refuse. */
export interface AdmitParams {
  method: string;
  params: JsonObject;
  path: string;
  ip: string;
  /** Lower-case names, without `authorization` and `cookie`. */
  headers: Record<string, string>;
}

export type AdmitResult = { admitted: true } | { admitted: false; status: number; message: string };

/** Thrown in a handler, it becomes a JSON-RPC error, where any other exception becomes a result. */
export class McpError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
    this.name = 'McpError';
  }
}

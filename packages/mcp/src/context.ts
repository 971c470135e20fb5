import type { Caller, Progress, SpanAttributes } from './host.ts';
import type { Elicit, Keyed, McpClient, Root, Sampled, SampleRequest } from './questions.ts';
import type { Sql } from './sql.ts';
import type { Awaitable } from './values.ts';

export type McpLog = Record<'debug' | 'info' | 'warn' | 'error', (...values: unknown[]) => void>;

export type ClientLogLevel =
  | 'debug'
  | 'info'
  | 'notice'
  | 'warning'
  | 'error'
  | 'critical'
  | 'alert'
  | 'emergency';

export interface Span {
  <T>(name: string, work: () => Awaitable<T>): Promise<T>;
  <T>(name: string, attributes: SpanAttributes, work: () => Awaitable<T>): Promise<T>;
}

/** The last argument of every handler. Its members still work when destructured. `server.ts` adds `server`. */
export interface McpContext {
  /** The server's variables and secrets. */
  readonly env: Readonly<Record<string, string>>;
  /** Runs one statement on the project's tables. */
  readonly sql: Sql;
  readonly caller: Caller;
  /** Aborts when the call is cancelled. */
  readonly signal: AbortSignal;
  /** Writes to the call's trace. */
  readonly log: McpLog;
  /** Times some work as a span in the call's trace. */
  readonly span: Span;
  /** Reports progress from a handler that is not a generator. */
  readonly progress: (update: Progress) => Promise<void>;
  /** Runs `work` and stores its result, as JSON. A later attempt of the task gets the result and skips the work. */
  readonly step: <T>(name: string, work: () => Awaitable<T>) => Promise<T>;
  /** Asks the user. */
  readonly elicit: Elicit;
  /** Asks the client's model. */
  readonly sample: (request: string | SampleRequest) => Promise<Sampled>;
  readonly roots: (options?: Keyed) => Promise<Root[]>;
  /** What the client can be asked. Asking anything else throws. */
  readonly client: McpClient;
  /** Sends a log message to the client, if it wants that level. `log` never does. */
  readonly sendLog: (level: ClientLogLevel, data: unknown) => void;
}

export interface CompletionRequest {
  /** The prompt argument or template variable that the user is typing. */
  argument: string;
  /** What they have typed so far. */
  value: string;
  /** The other arguments that they have filled in. */
  arguments: Record<string, string>;
}

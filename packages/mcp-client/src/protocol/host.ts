import type { Call, Host, JsonObject, LogLevel } from '@berth/mcp/runtime';

/** A request that the client passes on to a server, with the ways back to its caller. */
export interface ClientCall extends Pick<
  Call,
  'method' | 'params' | 'capabilities' | 'cancelled' | 'ask' | 'notify' | 'log'
> {
  /** What may be said of the caller. */
  readonly caller?: object;
  /** Never the same for two callers. */
  readonly identity: string;
  /** No later call will have this identity. */
  readonly oneRequest: boolean;
  /** Replaces the listener. */
  onCancel(listener: () => void): void;
}

/** What the client needs from the program that it runs in. */
export interface ClientHost extends Host {
  /** Whether the server is told who is calling. */
  tellsCaller?: boolean;
  /** The answer to `roots/list` where no caller can be asked. */
  roots?(): JsonObject[];
  /** With a `callerId`, only that caller hears it. */
  notify(method: string, params?: JsonObject, callerId?: string): void;
  /** Records a server's message that belongs to no call. */
  log(level: LogLevel, ...values: unknown[]): void;
  /** The call on whose behalf the present code runs, if that is known. */
  currentCall: () => ClientCall | undefined;
  /** Runs `work`, and whatever it starts, with no current call. */
  outsideCalls: <T>(work: () => T) => T;
}

export const nextTurn = () => new Promise<void>((resolve) => setTimeout(resolve));

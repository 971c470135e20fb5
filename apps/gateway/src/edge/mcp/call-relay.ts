import { type JsonObject, type Notification, PROGRESS, TRACE_ID_HEADER } from '@berth/contracts';
import { ACCESS_LOST, type CallListener, type Conversation } from '../../calls/server-call.ts';

export const LOG_LEVELS: readonly unknown[] = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
];

export interface NotificationTarget {
  readonly headers?: Record<string, unknown>;
  notify(notification: Notification, position?: number): void;
  /** Calls back if the request is ended because its caller has lost access. */
  onCut(listener: () => void): void;
}

/** Passes on those of a call's notifications that its client asked for. */
export class CallRelay implements CallListener {
  readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;
  conversation: Conversation | undefined;
  /** The highest progress value that the client has been sent. */
  progress = -Infinity;

  constructor(
    private readonly target: NotificationTarget,
    private readonly progressToken: unknown,
    private readonly logLevel: unknown,
  ) {
    target.onCut(() => this.controller.abort(ACCESS_LOST));
  }

  onAccessLost(listener: () => void): void {
    this.target.onCut(listener);
  }

  traced(traceId: string): void {
    if (this.target.headers) this.target.headers[TRACE_ID_HEADER] = traceId;
  }

  notify({ method, params = {} }: Notification, position?: number): void {
    if (this.signal.aborted) return;
    const wanted = method === PROGRESS ? this.#asProgress(params) : this.#asLog(params);
    if (wanted) this.target.notify({ method, params: wanted }, position);
  }

  /** MCP requires progress to increase. */
  #asProgress(params: JsonObject): JsonObject | undefined {
    const progress = params.progress as number;
    if (this.progressToken === undefined || progress <= this.progress) return undefined;
    this.progress = progress;
    return { progressToken: this.progressToken, ...params };
  }

  #asLog(params: JsonObject): JsonObject | undefined {
    const least = LOG_LEVELS.indexOf(this.logLevel);
    return least !== -1 && LOG_LEVELS.indexOf(params.level) >= least ? params : undefined;
  }
}

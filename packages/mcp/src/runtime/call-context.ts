import type { McpContext, McpLog, Span } from '../context.ts';
import type { Call, Caller, Host, Progress, SpanAttributes } from '../host.ts';
import type { McpServer } from '../server.ts';
import { type Sql, sqlOf } from '../sql.ts';
import { type Awaitable, isObject } from '../values.ts';
import { elicit, listRoots, sample } from './asking.ts';
import { canBeAsked } from './capabilities.ts';
import { runStep } from './steps.ts';

export function checkedProgress(update: unknown): Progress {
  const { progress, total, message } = isObject(update) ? update : ({} as Record<string, unknown>);
  const isNumber = (value: unknown): value is number => Number.isFinite(value);
  if (
    !isNumber(progress) ||
    !(total === undefined || isNumber(total)) ||
    !(message === undefined || typeof message === 'string')
  )
    throw new TypeError('Progress must be { progress: number, total?: number, message?: string }.');
  return { progress, ...(total !== undefined && { total }), ...(message !== undefined && { message }) };
}

/** Made for every call and read by few, so whatever costs something is a getter. */
export class CallContext implements McpContext {
  readonly caller: Caller;
  readonly #call: Call;

  constructor(
    call: Call,
    readonly env: Host['env'],
    readonly server: McpServer,
  ) {
    this.#call = call;
    this.caller = call.caller;
  }

  get signal(): AbortSignal {
    return this.#call.signal;
  }

  get sql(): Sql {
    return sqlOf(this.env);
  }

  get log(): McpLog {
    const call = this.#call;
    return {
      debug: (...values) => call.log('debug', ...values),
      info: (...values) => call.log('info', ...values),
      warn: (...values) => call.log('warning', ...values),
      error: (...values) => call.log('error', ...values),
    };
  }

  get span(): Span {
    type Work<T> = () => Awaitable<T>;
    return <T>(name: string, ...rest: [Work<T>] | [SpanAttributes, Work<T>]) =>
      rest.length === 1 ? this.#call.span(name, {}, rest[0]) : this.#call.span(name, ...rest);
  }

  get progress(): McpContext['progress'] {
    return (update) => this.#call.progress(checkedProgress(update));
  }

  get step(): McpContext['step'] {
    return (name, work) => runStep(this.#call, name, work);
  }

  get elicit(): McpContext['elicit'] {
    return elicit.bind(undefined, this.#call) as McpContext['elicit'];
  }

  get sample(): McpContext['sample'] {
    return (request) => sample(this.#call, request);
  }

  get roots(): McpContext['roots'] {
    return (options) => listRoots(this.#call, options);
  }

  get client(): McpContext['client'] {
    const { capabilities } = this.#call;
    return {
      capabilities,
      canElicit: canBeAsked(capabilities, { method: 'elicitation/create' }),
      canSample: canBeAsked(capabilities, { method: 'sampling/createMessage' }),
      hasRoots: canBeAsked(capabilities, { method: 'roots/list' }),
    };
  }

  get sendLog(): McpContext['sendLog'] {
    return (level, data) => this.#call.notify('notifications/message', { level, data });
  }
}

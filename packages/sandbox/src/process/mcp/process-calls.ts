import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Answers,
  type CallRequest,
  type JsonObject,
  type Limits,
  PROGRESS,
  type Reply,
} from '@berth/contracts';
import { nestsDeeperThan } from '@berth/exact-json';
import { McpError } from '@berth/mcp/runtime';
import { CallTable } from '../../calls/call-table.ts';
import { resultTooDeep, resultTooLarge } from '../../calls/failures.ts';
import type { CallOptions, Outcome } from '../../runtime.ts';
import { type CallOutlet, ProcessCall } from './process-call.ts';
import type { ServerLink } from './server-link.ts';
import { TOO_LARGE } from './stdio-connection.ts';

const INTERNAL_ERROR = -32_603;
/** A call that is quicker, and succeeds, cannot have gone far past a limit. */
const QUICK_MS = 20;
/** A cancelled call's code may go on for a while, and what it then says is no other caller's. */
const LINGERS_MS = 60_000;
const MOST_PROBLEMS = 3;

export interface CallHooks extends Pick<CallOutlet, 'log'> {
  /** A call has begun, or a task has reported progress. */
  grantCpu(): void;
  /** Resolves to whether the process is still within its limits. */
  checkLimits(): Promise<boolean>;
  ended(call: ProcessCall): void;
}

/** A program sees only that its connection ended, so the error that it gives lacks the reason. */
function withProblems(reply: Reply, { egressProblems }: ProcessCall): Reply {
  const text = [...egressProblems]
    .slice(-MOST_PROBLEMS)
    .map((problem) => `Berth: ${problem}`)
    .join('\n');
  if (!text || 'failure' in reply) return reply;
  if ('error' in reply) return { error: { ...reply.error, message: `${reply.error.message}\n${text}` } };
  const { content } = reply.result;
  return Array.isArray(content)
    ? { result: { ...reply.result, content: [...content, { type: 'text', text }] } }
    : reply;
}

/** The calls in one process. */
export class ProcessCalls implements CallOutlet {
  readonly table = new CallTable((id) => this.#running.get(id)?.cancel());
  /** Over HTTP, what a server sends on a request's own stream is known to belong to that request. */
  readonly #onStream = new AsyncLocalStorage<ProcessCall>();
  readonly #running = new Map<number, ProcessCall>();
  /** By caller: when a call of theirs was last cancelled. */
  readonly #cancelled = new Map<string, number>();

  constructor(
    private readonly limits: Limits,
    private readonly hooks: CallHooks,
  ) {}

  get running(): ProcessCall[] {
    return [...this.#running.values()];
  }

  /** Stdio does not show which call a message belongs to. It is given to the latest only while all are one caller's. */
  readonly current = (): ProcessCall | undefined => {
    const onStream = this.#onStream.getStore();
    if (onStream) return onStream;
    for (const [caller, at] of this.#cancelled)
      if (performance.now() - at > LINGERS_MS) this.#cancelled.delete(caller);
    const callers = new Set([...this.running.map(({ identity }) => identity), ...this.#cancelled.keys()]);
    return callers.size === 1 ? (this.#running.get(this.table.newestId) ?? this.running.at(-1)) : undefined;
  };

  readonly outside = <T>(work: () => T): T => this.#onStream.exit(work);

  open(server: ServerLink, request: CallRequest, options: CallOptions): Promise<Outcome> {
    this.hooks.grantCpu();
    return this.table.open(options, (id) => void this.#run(server, new ProcessCall(id, request, this)));
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    this.hooks.grantCpu();
    return this.table.resume(callId, options, (id) => this.#running.get(id)?.questions.answer(answers));
  }

  readonly asks: CallOutlet['asks'] = (id, questions) => {
    if (!nestsDeeperThan(questions, this.limits.json_depth)) return this.table.park(id, questions);
    this.table.settle(id, { failure: resultTooDeep(this.limits) });
    this.#running.get(id)?.cancel();
  };

  readonly notify: CallOutlet['notify'] = (id, method, params) => {
    const entry = this.table.isParked(id) ? undefined : this.table.get(id);
    if (!entry || nestsDeeperThan(params, this.limits.json_depth)) return;
    if (entry.saveStep && method === PROGRESS) this.hooks.grantCpu();
    entry.observer.notify({ method, params });
  };

  readonly log: CallOutlet['log'] = (id, level, text) => this.hooks.log(id, level, text);

  async #run(server: ServerLink, call: ProcessCall): Promise<void> {
    this.#running.set(call.id, call);
    const reply = await this.#replyOf(() =>
      server.isHttp ? this.#onStream.run(call, () => server.handle(call)) : server.handle(call),
    );
    if (call.cancelled) this.#cancelled.set(call.identity, performance.now());
    const hasFailed = !('result' in reply) || reply.result.isError === true;
    const isSuspect = hasFailed || performance.now() - call.startedAt > QUICK_MS;
    // Either wait also lets in what it printed just before it replied. Past a limit, its exit settles the call.
    if (!isSuspect) await nextTurn();
    else if (!(await this.hooks.checkLimits())) return;
    this.hooks.ended(call);
    this.#running.delete(call.id);
    this.table.settle(call.id, hasFailed ? withProblems(reply, call) : reply);
  }

  async #replyOf(handle: () => Promise<JsonObject>): Promise<Reply> {
    const { limits } = this;
    let reply: Reply;
    try {
      reply = { result: await handle() };
    } catch (thrown) {
      const { code, data } = thrown instanceof McpError ? thrown : { code: INTERNAL_ERROR, data: undefined };
      if (code === TOO_LARGE) return { failure: resultTooLarge(limits) };
      const error = {
        code: Number.isInteger(code) ? code : INTERNAL_ERROR,
        message: (thrown as Error).message,
      };
      reply = { error: data === undefined ? error : { ...error, data } };
    }
    return nestsDeeperThan(reply, limits.json_depth + 1) ? { failure: resultTooDeep(limits) } : reply;
  }
}

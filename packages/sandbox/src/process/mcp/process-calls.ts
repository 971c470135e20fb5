import { AsyncLocalStorage } from 'node:async_hooks';
import { type Answers, type CallRequest, type JsonObject, PROGRESS, type Reply } from '@berth/contracts';
import { nestsDeeperThan } from '@berth/exact-json';
import { McpError } from '@berth/mcp/runtime';
import { CallTable } from '../../calls/call-table.ts';
import { resultTooDeep, resultTooLarge } from '../../calls/failures.ts';
import type { CallOptions, Outcome, SandboxSpec } from '../../runtime.ts';
import { type Driver, type DriverHost, finalReply } from '../driver.ts';
import type { RunningJail } from '../jails.ts';
import { type CallSink, ProcessCall } from './process-call.ts';
import { ServerLink } from './server-link.ts';
import { TOO_LARGE } from './stdio-connection.ts';

const INTERNAL_ERROR = -32_603;
/** A reply is a little longer than its result. */
const ENVELOPE_BYTES = 1024;
/** A cancelled call's code may run on for a while, and its output must not go to another caller. */
const LINGERS_MS = 60_000;

export interface McpSpec extends Pick<SandboxSpec, 'slug' | 'opening' | 'onNotification' | 'environment'> {
  /** The MCP roots to return if the server asks outside a call. */
  roots: JsonObject[];
}

/** The calls in a process that speaks MCP. */
export class ProcessCalls implements Driver, CallSink {
  readonly table = new CallTable((id) => this.#running.get(id)?.cancel());
  /** Over HTTP, what a server sends on a request's own stream is known to belong to that request. */
  readonly #onStream = new AsyncLocalStorage<ProcessCall>();
  readonly #running = new Map<number, ProcessCall>();
  /** By caller: when a call of theirs was last cancelled. */
  readonly #cancelled = new Map<string, number>();
  #link: ServerLink | undefined;

  constructor(
    private readonly host: DriverHost,
    private readonly spec: McpSpec,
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

  connect(jail: RunningJail): ServerLink {
    const { host, spec } = this;
    return (this.#link = new ServerLink(jail, {
      slug: spec.slug,
      opening: spec.opening ?? 'legacy',
      roots: spec.roots,
      mostBytes: host.limits.result_bytes + ENVELOPE_BYTES,
      host: {
        tellsCaller: spec.environment.callerIssuer !== undefined,
        env: {},
        currentCall: this.current,
        outsideCalls: (work) => this.#onStream.exit(work),
        log: (level, value) =>
          host.log(level, typeof value === 'string' ? value : (JSON.stringify(value) ?? '')),
        notify: (method, params, callerId) => {
          if (!nestsDeeperThan(params, host.limits.json_depth))
            spec.onNotification?.({ method, params, callerId });
        },
      },
      onStray: (text) => host.log('info', text),
      onProblem: (problem) => host.noteProblem(problem),
    }));
  }

  open(request: CallRequest, options: CallOptions): Promise<Outcome> {
    const server = this.#link as ServerLink;
    this.host.grantCpu();
    return this.table.open(options, (id) => void this.#run(server, new ProcessCall(id, request, this)));
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    this.host.grantCpu();
    return this.table.resume(callId, options, (id) => this.#running.get(id)?.questions.answer(answers));
  }

  readonly asks: CallSink['asks'] = (id, questions) => {
    if (!nestsDeeperThan(questions, this.host.limits.json_depth)) return this.table.park(id, questions);
    this.table.settle(id, { failure: resultTooDeep(this.host.limits) });
    this.#running.get(id)?.cancel();
  };

  readonly notify: CallSink['notify'] = (id, method, params) => {
    const entry = this.table.isParked(id) ? undefined : this.table.get(id);
    if (!entry || nestsDeeperThan(params, this.host.limits.json_depth)) return;
    if (entry.saveStep && method === PROGRESS) this.host.grantCpu();
    entry.observer.notify({ method, params });
  };

  readonly log: CallSink['log'] = (id, level, text) => this.host.log(level, text, id);

  async #run(server: ServerLink, call: ProcessCall): Promise<void> {
    this.#running.set(call.id, call);
    const reply = await this.#replyOf(() =>
      server.isHttp ? this.#onStream.run(call, () => server.handle(call)) : server.handle(call),
    );
    if (call.cancelled) this.#cancelled.set(call.identity, performance.now());
    const final = await finalReply(this.host, call, reply);
    if (!final) return;
    this.#running.delete(call.id);
    this.table.settle(call.id, final);
  }

  async #replyOf(handle: () => Promise<JsonObject>): Promise<Reply> {
    const { limits } = this.host;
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

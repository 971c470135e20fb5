import type { Answers, CallRequest, Feed, GuestLimits } from '@berth/contracts';
import {
  type Call,
  type Caller,
  type JsonObject,
  McpError,
  type Progress,
  type Question,
} from '@berth/mcp/runtime';
import { OpenQuestions } from '@berth/mcp-client';
import type { Outbox } from './outbox.ts';
import { Recording } from './recording.ts';
import { TaskSteps } from './steps.ts';
import { describeThrown } from './thrown.ts';
import { markTurn } from './turns.ts';

const INTERNAL_ERROR = -32_603;

export class RunningCall extends Recording implements Call {
  readonly method: string;
  readonly params: JsonObject;
  readonly caller: Caller;
  /** Unlike `caller.id`, never the same for two callers. */
  readonly identity: string;
  /** No later call will have this identity. */
  readonly oneRequest: boolean;
  readonly capabilities: JsonObject;
  readonly prepared: JsonObject | undefined;
  readonly steps: TaskSteps | undefined;
  cancelled = false;
  ended = false;
  onFeed: ((feed: Feed) => void) | undefined;
  readonly #answers: Answers | undefined;
  #questions: OpenQuestions | undefined;
  #controller: AbortController | undefined;
  #onCancel: (() => void) | undefined;

  constructor(
    request: CallRequest & { id: number },
    outbox: Outbox,
    private readonly limits: GuestLimits,
  ) {
    super(request.id, outbox, limits.log_bytes);
    this.method = request.method;
    this.params = request.params;
    const { identity, oneRequest = false, rateKey: _rateKey, ...caller } = request.caller;
    this.caller = caller;
    this.identity = identity ?? caller.id;
    this.oneRequest = oneRequest;
    this.capabilities = request.capabilities ?? {};
    this.prepared = request.prepared;
    this.#answers = request.answers;
    this.steps = request.steps && new TaskSteps(request.steps, (name, json) => this.#sendStep(name, json));
  }

  get questions(): OpenQuestions {
    return (this.#questions ??= new OpenQuestions(this.#answers ?? {}, (questions) =>
      this.#sendWithin(JSON.stringify({ type: 'asks', id: this.id, questions })),
    ));
  }

  async ask(key: string, question: Question): Promise<JsonObject> {
    if (this.cancelled) this.signal.throwIfAborted();
    if (this.ended) throw new Error('The call has ended, so its client cannot be asked anything.');
    return await this.questions.ask(key, question);
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.cancelled) this.#controller.abort();
    return this.#controller.signal;
  }

  /** Replaces the listener. Cheaper than listening to `signal`. */
  onCancel(listener: () => void): void {
    this.#onCancel = listener;
    if (this.cancelled) listener();
  }

  cancel(): void {
    this.cancelled = true;
    this.#controller?.abort();
    this.#onCancel?.();
    this.#questions?.abandon(this.signal.reason);
  }

  notify(method: string, params: JsonObject): void {
    this.outbox.send({ type: 'notify', id: this.id, method, params });
  }

  async progress(update: Progress): Promise<void> {
    this.notify('notifications/progress', { ...update });
    // The socket is written, and a cancellation read, only when the event loop turns.
    await scheduler.wait(0);
    markTurn(this.id);
  }

  succeed(result: JsonObject): void {
    this.#sendWithin(JSON.stringify({ type: 'result', id: this.id, result }));
  }

  fail(thrown: unknown): void {
    if (!(thrown instanceof McpError)) this.exception(thrown);
    const { code, data } = thrown instanceof McpError ? thrown : { code: INTERNAL_ERROR, data: undefined };
    this.outbox.send({
      type: 'error',
      id: this.id,
      error: { code, message: describeThrown(thrown).message, data },
    });
  }

  #sendWithin(json: string): void {
    const most = this.limits.result_bytes;
    if (json.length * 3 > most && Buffer.byteLength(json) > most)
      this.outbox.send({ type: 'too_large', id: this.id });
    else this.outbox.sendJson(json);
  }

  /** The worker keeps the total. This only keeps one result from breaking the link. */
  #sendStep(name: string, json: string): void {
    const most = this.limits.task_state_bytes;
    if (json.length > most)
      throw new Error(
        `The result of the step "${name}" is over the limit of ${most} bytes (task_state_bytes).`,
      );
    this.outbox.send({ type: 'step', id: this.id, name, json });
  }
}

import {
  type Answers,
  type CallRequest,
  type GuestMessage,
  type HostMessage,
  type Limits,
  type Notification,
  PROGRESS,
  type Reply,
} from '@berth/contracts';
import { nestsDeeperThan } from '@berth/exact-json';
import type { CallOptions, CallRecorder, Outcome, SandboxSpec } from '../runtime.ts';
import { CallTable } from './call-table.ts';
import { resultTooDeep, resultTooLarge } from './failures.ts';
import type { StackMapper } from './stack-mapper.ts';

/** What differs between the sandboxes that have a guest. */
export interface GuestContext extends Pick<SandboxSpec, 'onNotification'> {
  limits: Limits;
  stacks: StackMapper;
  send(message: HostMessage): void;
  /** A call has begun or resumed, or a task has reported progress or saved a step. */
  grantCpu(): void;
  startupRecorder(): CallRecorder | undefined;
  /** Must settle the call in `table`, now or later. */
  onReply(id: number, reply: Reply): void;
}

/** The calls in one guest: sends them, and acts on what the guest says about them. */
export class GuestCalls {
  readonly table = new CallTable((id) => this.sandbox.send({ type: 'cancel', id }));
  #lastLog = 0;

  constructor(private readonly sandbox: GuestContext) {}

  open(request: CallRequest, options: CallOptions): Promise<Outcome> {
    this.sandbox.grantCpu();
    const { inlet } = options.observer;
    return this.table.open(options, (id) => {
      if (inlet) inlet.feed = (feed) => this.sandbox.send({ type: 'feed', id, feed });
      this.sandbox.send({ type: 'call', id, ...request });
    });
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    this.sandbox.grantCpu();
    return this.table.resume(callId, options, (id) => this.sandbox.send({ type: 'answers', id, answers }));
  }

  /** Lifecycle messages are ignored here, because the sandbox handles them. */
  receive(message: GuestMessage): void {
    const { limits, stacks } = this.sandbox;
    switch (message.type) {
      case 'ack':
      case 'ready':
      case 'start_failed':
      case 'exit':
      case 'env':
        return;
      case 'result':
      case 'error': {
        const reply = message.type === 'result' ? { result: message.result } : { error: message.error };
        const tooDeep = nestsDeeperThan(reply, limits.json_depth + 1);
        return this.sandbox.onReply(message.id, tooDeep ? { failure: resultTooDeep(limits) } : reply);
      }
      case 'too_large':
        return this.sandbox.onReply(message.id, { failure: resultTooLarge(limits) });
      case 'asks':
        if (!nestsDeeperThan(message.questions, limits.json_depth))
          return this.table.park(message.id, message.questions);
        return this.sandbox.onReply(message.id, { failure: resultTooDeep(limits) });
      case 'step':
        return void this.#saveStep(message);
      case 'notify':
        return this.#notify(message.id, { method: message.method, params: message.params }, message.callerId);
      case 'log':
        if (message.serial <= this.#lastLog) return;
        this.#lastLog = message.serial;
        return this.#recorder(message.id)?.log({
          ...message,
          parts: message.parts.map((part) => stacks.mapLog(part)),
        });
      case 'exception':
        return this.#recorder(message.id)?.exception(stacks.map(message.error));
      case 'span':
        return this.#recorder(message.id)?.span(message);
    }
  }

  #recorder(id: number): CallRecorder | undefined {
    return id === 0 ? this.sandbox.startupRecorder() : this.table.get(id)?.recorder;
  }

  async #saveStep({ id, name, json }: { id: number; name: string; json: string }): Promise<void> {
    const saveStep = this.table.get(id)?.saveStep;
    if (!saveStep) return;
    const refusal = await saveStep(name, json).then(
      () => undefined,
      ({ message }: Error) => message,
    );
    if (refusal === undefined) this.sandbox.grantCpu();
    this.sandbox.send({ type: 'step_saved', id, name, refusal });
  }

  #notify(id: number, notification: Notification, callerId: string | undefined): void {
    if (nestsDeeperThan(notification, this.sandbox.limits.json_depth)) return;
    if (id === 0) return this.sandbox.onNotification?.({ ...notification, callerId });
    const call = this.table.isParked(id) ? undefined : this.table.get(id);
    if (call?.saveStep && notification.method === PROGRESS) this.sandbox.grantCpu();
    call?.observer.notify(notification);
  }
}

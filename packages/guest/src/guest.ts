import type { GuestLimits, HostMessage } from '@berth/contracts';
import { METHODS } from '@berth/contracts/wire-names';
import { forJavaScript, hasExactNumbers, parseExact, withPlainNumbers } from '@berth/exact-json';
import type { ClientHost } from '@berth/mcp-client';
import type { Outbox } from './outbox.ts';
import { answersForJavaScript } from './questions.ts';
import { current, recordBackground, Recording } from './recording.ts';
import { RunningCall } from './running-call.ts';
import type { HostedServer } from './servers/hosted-server.ts';
import { describeThrown } from './thrown.ts';
import { markTurn, runOtherMicrotasks } from './turns.ts';
import { Variables } from './variables.ts';

const INVALID_PARAMS = -32_602;

type Message<T extends HostMessage['type']> = Extract<HostMessage, { type: T }>;

/** Loads the tenant's code, in the way of one runtime. */
export type Loader = (
  start: Message<'start'>,
  host: ClientHost,
  onExit: (exit: Error) => void,
) => Promise<HostedServer>;

/** The sandbox's end of the link: starts the server, then runs its calls. */
export class Guest {
  readonly #calls = new Map<number, RunningCall>();
  #started: { server: HostedServer; limits: GuestLimits; variables: Variables } | undefined;

  constructor(
    private readonly outbox: Outbox,
    private readonly load: Loader,
  ) {}

  /** Calls that need no I/O finish here, so their results share a frame with the acknowledgement. */
  receive(text: string): Promise<void> {
    const frame = parseExact(text) as HostMessage[];
    const rounds = !this.#started?.server.keepsNumbersExact && hasExactNumbers(text);
    return this.outbox.gather(async () => {
      this.outbox.send({ type: 'ack' });
      for (const given of frame) {
        const message = rounds ? this.#withoutExactNumbers(given) : given;
        if (!message) continue;
        if (message.type === 'start') void this.#start(message);
        else if (message.type === 'call') this.#call(message);
        else if (message.type === 'env') this.#changeVariables(message);
        else this.#tell(message);
        await runOtherMicrotasks();
      }
    });
  }

  /** Undefined for a call that it has refused. */
  #withoutExactNumbers(message: HostMessage): HostMessage | undefined {
    if (message.type === 'answers') return { ...message, answers: answersForJavaScript(message.answers) };
    if (message.type !== 'call') return message;
    const { id, method, params, answers } = message;
    const { refusal } = forJavaScript(params);
    // Middleware is asked about a call before it is made, and it is the call that gets the refusal.
    if (!refusal || method === METHODS.admit)
      return withPlainNumbers({ ...message, answers: answers && answersForJavaScript(answers) });
    markTurn(id);
    // A result, and not a protocol error, so that the model reads it.
    const result = { content: [{ type: 'text', text: `Error: ${refusal}` }], isError: true };
    this.outbox.send(
      method === 'tools/call' || method === METHODS.prepare
        ? { type: 'result', id, result }
        : { type: 'error', id, error: { code: INVALID_PARAMS, message: refusal } },
    );
    return undefined;
  }

  async #start(start: Message<'start'>): Promise<void> {
    const { env, holdsState, limits } = start;
    const variables = new Variables(env, holdsState);
    const background = new Recording(0, this.outbox, limits.log_bytes);
    const host: ClientHost = {
      env: variables.view,
      notify: (method, params, callerId) =>
        this.outbox.send({ type: 'notify', id: 0, method, params, callerId }),
      log: (level, ...values) => background.log(level, ...values),
      currentCall() {
        const recording = current.getStore();
        return recording instanceof RunningCall ? recording : undefined;
      },
      outsideCalls: (work) => current.exit(work),
    };
    try {
      recordBackground(background);
      const exited = Promise.withResolvers<never>();
      const onExit = (exit: Error) =>
        this.#started ? this.outbox.send({ type: 'exit' }) : exited.reject(exit);
      const server = await Promise.race([exited.promise, this.load(start, host, onExit)]);
      this.#started = { server, limits, variables };
      this.outbox.send({ type: 'ready' });
    } catch (thrown) {
      this.outbox.send({ type: 'start_failed', error: describeThrown(thrown) });
    }
  }

  #changeVariables({ changes }: Message<'env'>): void {
    const variables = this.#started?.variables;
    const adopted = variables?.canAdopt(changes) === true;
    // First, so that the worker scrubs a new secret before any log can hold it.
    this.outbox.send({ type: 'env', adopted });
    if (adopted) variables.adopt(changes);
  }

  #call(message: Message<'call'>): void {
    if (!this.#started) throw new Error('The worker sent a call before the server was ready.');
    const call = new RunningCall(message, this.outbox, this.#started.limits);
    this.#calls.set(call.id, call);
    markTurn(call.id);
    void current.run(call, this.#run, this.#started.server, call);
  }

  readonly #run = async (server: HostedServer, call: RunningCall): Promise<void> => {
    try {
      this.#started?.variables.logLateSecrets();
      call.succeed(await server.handle(call));
    } catch (thrown) {
      call.fail(thrown);
    } finally {
      call.ended = true;
      this.#calls.delete(call.id);
    }
  };

  #tell(message: Message<'cancel' | 'feed' | 'answers' | 'step_saved'>): void {
    const call = this.#calls.get(message.id);
    if (!call) return;
    markTurn(call.id);
    current.run(call, () => {
      if (message.type === 'cancel') call.cancel();
      else if (message.type === 'feed') call.onFeed?.(message.feed);
      else if (message.type === 'answers') call.questions.answer(message.answers);
      else call.steps?.saved(message.name, message.refusal);
    });
  }
}

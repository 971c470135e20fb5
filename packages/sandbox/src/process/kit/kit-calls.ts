import type { Socket } from 'node:net';
import {
  type Answers,
  type CallRequest,
  type GuestMessage,
  type HostMessage,
  identityOf,
  METHODS,
  type Reply,
} from '@berth/contracts';
import type { CallTable } from '../../calls/call-table.ts';
import { startupError } from '../../calls/failures.ts';
import { guestLimits, MAX_FRAME_BYTES, parseFrame } from '../../calls/frames.ts';
import { GuestCalls } from '../../calls/guest-calls.ts';
import { StackMapper } from '../../calls/stack-mapper.ts';
import type { CallOptions, Outcome, SandboxSpec } from '../../runtime.ts';
import { type DrivenCall, type Driver, type DriverHost, finalReply, type ProgramLink } from '../driver.ts';
import type { RunningJail } from '../jails.ts';
import { readLines } from '../output/lines.ts';
import { APP } from '../program.ts';

const IN_APP = new RegExp(`^(file://)?${APP}/`);
/** Node has applied the source maps already. */
const stacks = new StackMapper((frame) =>
  IN_APP.test(frame.file) ? { ...frame, file: frame.file.replace(IN_APP, '') } : undefined,
);

type KitCall = DrivenCall & Pick<CallRequest, 'method' | 'caller'>;

/** The calls in a process that runs the guest. Each frame is a line. */
export class KitCalls implements Driver {
  readonly #calls: GuestCalls;
  readonly #running = new Map<number, KitCall>();
  readonly #ready = Promise.withResolvers<void>();
  #link: Socket | undefined;

  constructor(
    private readonly host: DriverHost,
    private readonly spec: Pick<SandboxSpec, 'kind' | 'slug' | 'environment' | 'onNotification'>,
  ) {
    this.#calls = new GuestCalls({
      limits: host.limits,
      stacks,
      send: (message) => this.#send(message),
      grantCpu: () => host.grantCpu(),
      startupRecorder: () => host.startupRecorder(),
      onReply: (id, reply) => void this.#finish(id, reply),
      onNotification: spec.onNotification,
    });
  }

  get table(): CallTable {
    return this.#calls.table;
  }

  get running(): KitCall[] {
    return [...this.#running.values()];
  }

  /**
   * A connection does not show which call made it. It is attributed to the latest call only if all running
   * calls have one caller.
   */
  current(): DrivenCall | undefined {
    const callers = new Set(this.running.map(({ caller }) => identityOf(caller)));
    return callers.size === 1 ? this.#running.get(this.table.newestId) : undefined;
  }

  connect(jail: RunningJail): ProgramLink {
    const { kind, slug, environment } = this.spec;
    this.#link = jail.stdio;
    const ended = readLines(jail.stdio, MAX_FRAME_BYTES, {
      lines: (text) => {
        for (const line of text.split('\n')) {
          const messages = parseFrame(line);
          if (!messages) return jail.stop();
          for (const message of messages) this.#receive(message);
        }
      },
      tooLong: () => jail.stop(),
    });
    const limits = guestLimits(this.host.limits);
    this.#send({ type: 'start', kind, slug, env: environment.variables, holdsState: false, limits });
    return { ended, open: () => this.#ready.promise };
  }

  open(request: CallRequest, options: CallOptions): Promise<Outcome> {
    return this.#calls.open(request, options);
  }

  resume(callId: number, answers: Answers, options: CallOptions): Promise<Outcome> {
    return this.#calls.resume(callId, answers, options);
  }

  #send(message: HostMessage): void {
    if (message.type === 'call') {
      const { id, method, caller } = message;
      this.#running.set(id, { id, method, caller, startedAt: performance.now(), egressProblems: new Set() });
    }
    // If the program has gone, its exit settles the call.
    if (this.#link?.writable) this.#link.write(`[${JSON.stringify(message)}]\n`);
  }

  #receive(message: GuestMessage): void {
    const { kind, environment } = this.spec;
    if (message.type === 'ready') this.#ready.resolve();
    else if (message.type === 'start_failed')
      this.#ready.reject(startupError(stacks.map(message.error), kind, environment.scrubber));
    else this.#calls.receive(message);
  }

  async #finish(id: number, given: Reply): Promise<void> {
    const call = this.#running.get(id);
    const reply = call && (await finalReply(this.host, call, given));
    if (!reply) return;
    this.#running.delete(id);
    // A process keeps files, so by default each caller gets a separate one.
    if (call.method === METHODS.manifest && 'result' in reply) reply.result.default_state = 'per_caller';
    this.table.settle(id, reply);
  }
}

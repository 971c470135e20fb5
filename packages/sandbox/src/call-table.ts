import {
  type CallObserver,
  CANCELLED,
  type Failure,
  type GuestLog,
  type GuestSpan,
  interrupted,
  type Questions,
  type Reply,
} from '@berth/contracts';
import { InFlight } from '@berth/hot-path';
import type { MappedError } from './bundler/stack-mapper.ts';
import type { OutboundRecorder } from './egress/outbound.ts';
import { neighbourFailure, wallTimeFailure } from './failures.ts';
import type { LastWords } from './process/output-file.ts';

/** How long a cancelled handler has for its `finally`. */
const GRACE_MS = 3000;

/** Hears what tenant code does, during a call or at start-up. */
export interface Witness extends OutboundRecorder {
  log(line: GuestLog): void;
  exception(error: MappedError): void;
  span(span: GuestSpan): void;
}

export interface CallOptions {
  observer: CallObserver;
  witness: Witness;
  wall: { ms: number; name: string };
  /** Only a task has it, and a task's CPU budget starts again at each yield and step. Rejects with a reason for the tenant. */
  saveStep?: (name: string, json: string) => Promise<void>;
}

/** The call waits in its sandbox until it is resumed or dismissed. */
export interface Parked {
  callId: number;
  questions: Questions;
}

/** The process ended before the call began, so it is safe to send again. */
export const NOT_STARTED = Symbol('not started');
export type Outcome = Reply | Parked | typeof NOT_STARTED;

const GONE = interrupted(
  "The server's process ended while the call was waiting for an answer. It may have partly run.",
);

interface Entry extends CallOptions {
  resolve(outcome: Outcome): void;
  timer: NodeJS.Timeout;
  cancelled: boolean;
  outboundRequests: number;
}

/** The calls in one sandbox. Each is settled exactly once, whatever happens to the process. */
export class CallTable {
  /** A handler ignored its cancellation and may still be running. */
  hasAbandonedWork = false;
  readonly #entries = new InFlight<number, Entry>();
  /** A handler may stop waiting for its answer and finish. Its reply is then kept here. */
  readonly #parked = new Map<number, Reply | undefined>();
  #running = 0;
  #lastId = 0;

  constructor(private readonly sendCancel: (id: number) => void) {}

  /** How many are running, which a parked one is not. */
  get size(): number {
    return this.#running;
  }

  get(id: number): Entry | undefined {
    return this.#entries.get(id);
  }

  isParked(id: number): boolean {
    return this.#parked.has(id);
  }

  /** The latest call still in flight. */
  get newestId(): number {
    return [...this.#entries.keys()].findLast((id) => !this.#parked.has(id)) ?? 0;
  }

  open(options: CallOptions, send: (id: number) => void): Promise<Outcome> {
    if (options.observer.cancellation.cancelled) return Promise.resolve(CANCELLED);
    return this.#watch(++this.#lastId, options, 0, send);
  }

  park(id: number, questions: Questions): void {
    const entry = this.#entries.get(id);
    if (!entry || entry.cancelled || this.#parked.has(id)) return;
    this.#parked.set(id, undefined);
    this.#running--;
    clearTimeout(entry.timer);
    entry.observer.cancellation.onCancel(undefined);
    entry.resolve({ callId: id, questions });
  }

  resume(id: number, options: CallOptions, send: (id: number) => void): Promise<Outcome> {
    const entry = this.#entries.get(id);
    const reply = this.#parked.get(id) ?? GONE;
    this.#parked.delete(id);
    return entry ? this.#watch(id, options, entry.outboundRequests, send) : Promise.resolve(reply);
  }

  settle(id: number, outcome: Reply | typeof NOT_STARTED): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#entries.delete(id);
    if (this.#parked.has(id)) return void this.#parked.set(id, outcome === NOT_STARTED ? GONE : outcome);
    this.#running--;
    clearTimeout(entry.timer);
    entry.resolve(entry.cancelled ? CANCELLED : outcome);
  }

  /** Settles every call after the process has ended, blaming a limit only on the call that was running. */
  settleAll(failure: Failure, turn: LastWords['turn']): void {
    const isLimit = failure.code === 'cpu_limit' || failure.code === 'memory_limit';
    for (const id of this.#entries.keys()) {
      if (this.#parked.has(id)) this.settle(id, GONE);
      else if (turn && id > turn.latestStarted) this.settle(id, NOT_STARTED);
      else
        this.settle(id, {
          failure: isLimit && turn && id !== turn.running ? neighbourFailure(failure) : failure,
        });
    }
  }

  #watch(
    id: number,
    { observer, witness, wall, saveStep }: CallOptions,
    outboundRequests: number,
    send: (id: number) => void,
  ): Promise<Outcome> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#timeOut(id), wall.ms);
      this.#entries.set(id, {
        observer,
        witness,
        wall,
        saveStep,
        resolve,
        timer,
        cancelled: false,
        outboundRequests,
      });
      this.#running++;
      if (!observer.cancellation.cancelled) send(id);
      observer.cancellation.onCancel(() => this.#cancel(id));
    });
  }

  #timeOut(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.sendCancel(id);
    this.hasAbandonedWork = true;
    this.settle(id, { failure: wallTimeFailure(entry.wall) });
  }

  #cancel(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    entry.cancelled = true;
    this.sendCancel(id);
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => {
      this.hasAbandonedWork = true;
      this.settle(id, CANCELLED);
    }, GRACE_MS);
  }
}

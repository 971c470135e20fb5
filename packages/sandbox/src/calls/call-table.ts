import { CANCELLED, type Failure, interrupted, type Questions, type Reply } from '@berth/contracts';
import { InFlight } from '@berth/hot-path';
import { type CallOptions, NOT_STARTED, type Outcome } from '../runtime.ts';
import { neighbourFailure, wallTimeFailure } from './failures.ts';

/** How long a cancelled handler has for its `finally`. */
const GRACE_MS = 3000;

/** The ids of the call whose code ran last before its process ended, and of the latest call that had begun. */
export interface LastTurn {
  running: number;
  latestStarted: number;
}

const GONE = interrupted(
  "The server's process ended while the call was waiting for an answer. It may have partly run.",
);

interface Entry extends CallOptions {
  resolve(outcome: Outcome): void;
  timer: NodeJS.Timeout;
  onAbort: () => void;
  cancelled: boolean;
  outboundRequests: number;
}

/** The calls in one sandbox. Each is settled exactly once, whatever happens to the process. */
export class CallTable {
  hasAbandonedWork = false;
  readonly #entries = new InFlight<number, Entry>();
  /** Calls that wait for an answer. If the handler finishes without one, its reply is kept here. */
  readonly #parked = new Map<number, Reply | undefined>();
  #running = 0;
  #lastId = 0;

  constructor(private readonly sendCancel: (id: number) => void) {}

  /** The number of running calls. Parked calls are not counted. */
  get size(): number {
    return this.#running;
  }

  get(id: number): Entry | undefined {
    return this.#entries.get(id);
  }

  isParked(id: number): boolean {
    return this.#parked.has(id);
  }

  /** The latest call still in flight, or zero. */
  get newestId(): number {
    return [...this.#entries.keys()].findLast((id) => !this.#parked.has(id)) ?? 0;
  }

  open(options: CallOptions, send: (id: number) => void): Promise<Outcome> {
    if (options.observer.signal.aborted) return Promise.resolve(CANCELLED);
    return this.#watch(++this.#lastId, options, 0, send);
  }

  park(id: number, questions: Questions): void {
    const entry = this.#entries.get(id);
    if (!entry || entry.cancelled || this.#parked.has(id)) return;
    this.#parked.set(id, undefined);
    this.#running--;
    clearTimeout(entry.timer);
    entry.observer.signal.removeEventListener('abort', entry.onAbort);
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
    entry.observer.signal.removeEventListener('abort', entry.onAbort);
    entry.resolve(entry.cancelled ? CANCELLED : outcome);
  }

  /** Settles every call after the process has ended, blaming a limit only on the call that was running. */
  settleAll(failure: Failure, turn: LastTurn | undefined): void {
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
    { observer, recorder, wallLimit, saveStep }: CallOptions,
    outboundRequests: number,
    send: (id: number) => void,
  ): Promise<Outcome> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#timeOut(id), wallLimit.ms);
      const onAbort = () => this.#cancel(id);
      this.#entries.set(id, {
        observer,
        recorder,
        wallLimit,
        saveStep,
        resolve,
        timer,
        onAbort,
        cancelled: false,
        outboundRequests,
      });
      this.#running++;
      if (observer.signal.aborted) return onAbort();
      // Not `addAbortListener`, which makes each call measurably slower.
      observer.signal.addEventListener('abort', onAbort);
      send(id);
    });
  }

  #timeOut(id: number): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.sendCancel(id);
    this.hasAbandonedWork = true;
    this.settle(id, { failure: wallTimeFailure(entry.wallLimit) });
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

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ATTR,
  BerthError,
  CANCELLED,
  conflict,
  identityOf,
  interrupted,
  type Reply,
  type Round,
} from '@berth/contracts';
import {
  type CallKey,
  type Database,
  isDiskFull,
  type KeyedCall,
  KeyedCallStore,
  SMALL_REPLY_BYTES,
  retryOnOutage,
} from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { PeriodicJobs } from '../core/periodic-jobs.ts';
import { DATABASE, TELEMETRY } from '../core/dependencies.ts';
import type { Call } from './call.ts';
import { DirectCalls } from './direct-calls.ts';
import { type Idempotency, keyReused, outlivesItsRequest } from './idempotency.ts';
import { type CallListener, type Outcome, URL_ELICITATION_REQUIRED } from './server-call.ts';
import { TaskRecords } from './tasks/task-records.ts';

const HEARTBEAT_MS = 2000;
const ABANDONED_AFTER_MS = 8000;
const POLL_MS = 200;

const ABANDONED = interrupted(
  'The first call with this idempotency key was interrupted. It may have partly run, and was not run again.',
);

const NOT_KEPT = interrupted(
  'The first call with this idempotency key ran, and was not run again. Its result was not kept, because there was no room (storage_bytes, or a full disk).',
);

const keyOf = ({ server, request }: Call, { idempotencyKey }: Idempotency): CallKey => ({
  projectId: server.project.id,
  serverId: server.id,
  callerId: identityOf(request.caller).toWellFormed(),
  idempotencyKey,
});

const answers = ({ continuation }: Call, round: Round) =>
  continuation !== undefined && 'parked' in continuation && continuation.parked === round.parked;

/** What to store for repeats of the call. Undefined if the tool has not run, so that a repeat runs it. */
function keptOf(outcome: Outcome): Reply | Round | undefined {
  if ('task' in outcome) return undefined;
  if ('input' in outcome) {
    const { questions, continuation } = outcome.input;
    return 'parked' in continuation ? { questions, parked: continuation.parked } : undefined;
  }
  if ('failure' in outcome)
    return outcome.failure.code === 'startup_failed' ? undefined : { failure: outcome.failure };
  if ('error' in outcome)
    return outcome.error.code === URL_ELICITATION_REQUIRED ? undefined : { error: outcome.error };
  return { result: outcome.result, captured: outcome.captured };
}

/** A listener that ignores the client's disconnection, but still aborts if the caller loses access. */
function uncancellable(listener: CallListener): CallListener {
  const controller = new AbortController();
  listener.onAccessLost?.(() => controller.abort());
  return {
    signal: controller.signal,
    conversation: listener.conversation,
    traced: (traceId) => listener.traced(traceId),
    notify: (notification) => listener.notify(notification),
  };
}

/** Direct calls that have an idempotency key. The key is stored before the tool runs, so it runs at most once. */
@Injectable()
export class KeyedCalls implements OnModuleDestroy {
  readonly #store: KeyedCallStore;
  readonly #running = new Set<string>();
  /** Repeats that wait for the same call share one query. */
  readonly #polls = new Map<string, Promise<KeyedCall | undefined>>();
  readonly #onError = (err: unknown) => this.telemetry.log.warn({ err }, 'could not store a keyed call');
  #isClosed = false;

  constructor(
    @Inject(DATABASE) database: Database,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly direct: DirectCalls,
    private readonly records: TaskRecords,
    jobs: PeriodicJobs,
  ) {
    this.#store = new KeyedCallStore(database);
    const heartbeat = async () => this.#running.size > 0 && (await this.#store.heartbeat([...this.#running]));
    jobs.repeat(HEARTBEAT_MS, 'write the heartbeat of keyed calls', heartbeat);
  }

  onModuleDestroy(): void {
    this.#isClosed = true;
  }

  async has(call: Call, idempotency: Idempotency): Promise<boolean> {
    return (await this.#store.find(keyOf(call, idempotency))) !== undefined;
  }

  /** If the key is new, `ifFirst` runs instead of the tool. */
  async call(call: Call, idempotency: Idempotency, ifFirst?: () => Promise<Outcome>): Promise<Outcome> {
    const key = keyOf(call, idempotency);
    for (let earlier = await this.#store.find(key); ; earlier = await this.#poll(key)) {
      if (earlier && earlier.fingerprint !== idempotency.fingerprint) throw keyReused();
      if (earlier && !(earlier.round && answers(call, earlier.round))) {
        const outcome = this.#outcomeOf(earlier, call.listener);
        if (!outcome) continue;
        call.span?.span.setAttribute(ATTR.repeated, true);
        return outcome;
      }
      if (!earlier && ifFirst) return await ifFirst();
      const run = randomUUID();
      const isOurs = await (earlier
        ? this.#store.takeOver(earlier.run, run)
        : this.#begin(call, key, idempotency, run));
      if (isOurs) return await this.#run(run, call);
    }
  }

  /** Undefined while the first call is still running. */
  #outcomeOf(
    { reply, round, silentMs }: KeyedCall,
    { signal, conversation }: CallListener,
  ): Outcome | undefined {
    if (reply) return reply;
    if (round && conversation)
      throw conflict('The first call with this idempotency key waits for an answer from its own client.');
    if (round) return { input: { questions: round.questions, continuation: { parked: round.parked } } };
    if (signal.aborted) return CANCELLED;
    // Not stored: a gateway that has only lost the database will still store the real outcome.
    return silentMs > ABANDONED_AFTER_MS ? ABANDONED : undefined;
  }

  #poll(key: CallKey): Promise<KeyedCall | undefined> {
    const name = JSON.stringify(key);
    let look = this.#polls.get(name);
    if (!look) {
      look = sleep(POLL_MS)
        .then(() => this.#store.find(key))
        .finally(() => this.#polls.delete(name));
      this.#polls.set(name, look);
    }
    return look;
  }

  async #begin({ server }: Call, key: CallKey, { fingerprint }: Idempotency, run: string): Promise<boolean> {
    using _room = await this.records.reserve(server, 0);
    return await this.#store.begin(key, fingerprint, run).catch((error: unknown) => {
      // The insert may have succeeded despite the error.
      this.#retry(run, () => this.#store.forget(run));
      throw error;
    });
  }

  async #run(run: string, call: Call): Promise<Outcome> {
    this.#running.add(run);
    let kept: Reply | Round | undefined = ABANDONED;
    try {
      const outcome = await this.direct.call(
        outlivesItsRequest(call) ? { ...call, listener: uncancellable(call.listener) } : call,
      );
      kept = keptOf(outcome);
      return outcome;
    } catch (error) {
      // A worker throws `BerthError` only before the tool starts.
      if (error instanceof BerthError && !call.continuation) kept = undefined;
      throw error;
    } finally {
      const write = () => (kept ? this.#save(call, run, kept) : this.#store.forget(run));
      await write().then(
        () => this.#running.delete(run),
        () => this.#retry(run, write),
      );
    }
  }

  async #save({ server }: Call, run: string, kept: Reply | Round): Promise<void> {
    const bytes = Buffer.byteLength(JSON.stringify(kept));
    try {
      using _room = bytes > SMALL_REPLY_BYTES ? await this.records.reserve(server, bytes) : undefined;
      await this.#store.save(run, kept);
    } catch (error) {
      const isOverBudget = error instanceof BerthError && error.code === 'quota_exceeded';
      if (!isOverBudget && !isDiskFull(error)) throw error;
      await this.#store.save(run, NOT_KEPT);
    }
  }

  /** Retries in the background, so that the caller does not wait. */
  #retry(run: string, write: () => Promise<void>): void {
    void retryOnOutage(write, () => this.#isClosed)
      .catch(this.#onError)
      .finally(() => this.#running.delete(run));
  }
}

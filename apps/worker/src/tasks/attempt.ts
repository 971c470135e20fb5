import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Answers,
  BerthError,
  CANCELLED,
  interrupted,
  type JsonObject,
  type Limits,
  type Notification,
  type Reply,
  type Round,
  type WorkerCall,
  type WorkerLink,
} from '@berth/contracts';
import {
  type ClaimedTask,
  isOutage,
  type StorageBudgets,
  type TaskReader,
  type TaskStore,
  retryOnOutage,
} from '@berth/db';
import { type Filters, withoutText } from '@berth/filters';
import type { RunnableVersion } from '../versions/versions.ts';
import { EventWriter } from './event-writer.ts';

const ROOM_POLL_MS = 250;
/** How long a worker that is shutting down waits for the database. */
const CLOSING_MS = 10_000;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
/** Failures that say nothing about the task itself, so another attempt may well succeed. */
const RETRYABLE_FAILURES = new Set(['interrupted', 'neighbour_failed', 'sandbox_crashed']);
const TEMPORARY_ERRORS = new Set(['unavailable', 'storage_full']);
const LEFT_PARKED = interrupted(
  'The call was interrupted because its worker shut down while it waited for an answer. It may have partly run.',
);

export interface AttemptParts {
  store: TaskStore;
  reader: TaskReader;
  budgets: StorageBudgets;
  link: Pick<WorkerLink, 'call' | 'dismiss'>;
  filters: Filters;
  limits: Limits;
  onError: (error: unknown) => void;
}

/** One run of a task on this worker, from its claim until the task finishes or is handed back. */
export class RunningAttempt {
  readonly #firstParked = Promise.withResolvers<void>();
  /** Resolves when the attempt first waits for a person, which frees its slot for another job. */
  readonly parked = this.#firstParked.promise;
  isParked = false;
  /** The task that was claimed as this one finished. */
  next: ClaimedTask | undefined;
  readonly #controller = new AbortController();
  readonly #events: EventWriter;
  #wake: (() => void) | undefined;
  #isClosing = false;
  #givesUpAt = Infinity;

  constructor(
    readonly task: ClaimedTask,
    private readonly parts: AttemptParts,
    private readonly wantsNext = () => false,
  ) {
    this.#events = new EventWriter(
      task,
      (events) => this.#retryOnOutage(() => parts.store.record(task, events)),
      parts.onError,
    );
  }

  async run(loadVersion: () => Promise<RunnableVersion>): Promise<void> {
    const version = () => this.#retryOnOutage(loadVersion);
    const unstarted = await this.#checkStorage();
    if (unstarted) {
      await this.#retryOnOutage(() => this.parts.store.finish(this.task, unstarted));
      return;
    }
    const { projectId, versionId, request, parent, id, attempt, mostAttempts, privacy, policy } = this.task;
    const { store, link, limits } = this.parts;
    const repeatable = mostAttempts > 1;
    const task = { id, attempt, repeatable, privacy };
    let call: WorkerCall = {
      projectId,
      versionId,
      request,
      parent,
      task,
      isFiltered: policy?.filters !== undefined,
    };
    for (;;) {
      const outcome = await this.#execute(call);
      const hitOutage = await this.#hitOutage(outcome);
      await this.#events.flush();
      if (!outcome || hitOutage) {
        await this.#retryOnOutage(() => store.requeue(this.task, { failed: false, delayMs: ROOM_POLL_MS }));
        return;
      }
      if (!('questions' in outcome)) return await this.#finishOrRetry(outcome, version);

      // With no steps to skip, starting again would repeat all that it has done.
      const parked = !(repeatable && (await version()).hasSteps);
      const until = new Date(Date.now() + (parked ? limits.parked_ms : limits.question_ms));
      if (!parked) await link.dismiss(projectId, outcome.parked);
      const isAsked = await this.#retryOnOutage(() =>
        store.ask(this.task, outcome.questions, { parked, until }),
      );
      if (!parked) return;
      const answers = isAsked ? await this.#awaitAnswers() : undefined;
      if (!answers) {
        await link.dismiss(projectId, outcome.parked);
        return this.#isClosing ? await this.#finishOrRetry(LEFT_PARKED, version) : undefined;
      }
      call = {
        ...call,
        resume: outcome.parked,
        request: { method: request.method, params: {}, caller: request.caller, answers },
      };
    }
  }

  /** Reads the task's row, and cancels or wakes the attempt if the task has been stopped or answered. */
  async check(): Promise<void> {
    if (this.#wake) this.#wake();
    else if (!(await this.parts.reader.stateOf(this.task))) this.#controller.abort();
  }

  /** Call it when the worker begins to stop its sandboxes. */
  close(): void {
    this.#isClosing = true;
    this.#givesUpAt = performance.now() + CLOSING_MS;
    this.#wake?.();
  }

  #retryOnOutage<T>(statement: () => Promise<T>): Promise<T> {
    return retryOnOutage(statement, () => performance.now() > this.#givesUpAt);
  }

  /** Thousands of small tasks may have been accepted, and each could store a large result. */
  async #checkStorage(): Promise<Reply | undefined> {
    try {
      (await this.parts.budgets.reserve(this.task.tenantId, 0))[Symbol.dispose]();
      return undefined;
    } catch (error) {
      // If the tenant's storage cannot be measured now, the task runs.
      return error instanceof BerthError
        ? interrupted(`The task was not started. ${error.message}`)
        : undefined;
    }
  }

  /** A handler may throw only because the database is down. A repeatable task is then retried without counting a failure. */
  async #hitOutage(outcome: Reply | Round | undefined): Promise<boolean> {
    const threw = outcome && 'result' in outcome && outcome.threw && outcome.result.isError;
    if (!threw || this.task.mostAttempts === 1) return false;
    return await this.parts.reader.stateOf(this.task).then(() => false, isOutage);
  }

  /** Undefined if the call never began, so that even an unrepeatable task may be queued again. */
  async #execute(call: WorkerCall): Promise<Reply | Round | undefined> {
    const notify = (given: Notification) => {
      const notification = this.task.policy?.filters ? withoutText(given) : given;
      if (notification) this.#events.add(notification);
    };
    const observer = { signal: this.#controller.signal, notify };
    while (!this.#controller.signal.aborted || call.resume) {
      try {
        const outcome = await this.parts.link.call(call, observer);
        const wasStarting = 'failure' in outcome && outcome.failure.code === 'startup_failed';
        return wasStarting && this.#isClosing ? undefined : outcome;
      } catch (error) {
        if (isOutage(error) && !call.resume) return undefined;
        if (!(error instanceof BerthError)) {
          this.parts.onError(error);
          return interrupted('The call could not be started because of a fault in the platform.');
        }
        if (TEMPORARY_ERRORS.has(error.code) && !call.resume) return undefined;
        if (error.code !== 'overloaded' || call.resume) return interrupted(error.message);
        await sleep(ROOM_POLL_MS);
      }
    }
    return CANCELLED;
  }

  /** Undefined if the task has ended meanwhile, or this worker is shutting down. */
  async #awaitAnswers(): Promise<Answers | undefined> {
    this.isParked = true;
    this.#firstParked.resolve();
    try {
      while (!this.#isClosing) {
        // Before the row is read, so that a change in between is not missed.
        const woken = new Promise<void>((resolve) => (this.#wake = resolve));
        const state = await this.#retryOnOutage(() => this.parts.reader.stateOf(this.task));
        if (!state) return undefined;
        this.#events.lastEvent = state.lastEvent;
        if (!state.parked) return state.answers;
        await woken;
      }
      return undefined;
    } finally {
      this.isParked = false;
      this.#wake = undefined;
    }
  }

  async #finishOrRetry(reply: Reply, version: () => Promise<RunnableVersion>): Promise<void> {
    const { task } = this;
    const { store } = this.parts;
    const isRetryable = 'failure' in reply && RETRYABLE_FAILURES.has(reply.failure.code);
    const threw =
      'result' in reply &&
      reply.threw &&
      reply.result.isError &&
      (await version()).retriedTools.has(task.tool);
    const isHandedOver =
      isRetryable && (this.#isClosing || reply.handedOver === true) && task.mostAttempts > 1;
    const mayRetry = task.failures + 1 < task.mostAttempts;
    const delayMs = threw ? Math.min(FIRST_BACKOFF_MS * 2 ** task.failures, LONGEST_BACKOFF_MS) : 0;
    if (isHandedOver || ((isRetryable || threw) && mayRetry)) {
      await this.#retryOnOutage(() => store.requeue(task, { failed: !isHandedOver, delayMs }));
      return;
    }
    const last = await this.#filtered(reply);
    const kept = 'result' in last ? { result: last.result, captured: last.captured } : last;
    await this.#retryOnOutage(async () => {
      if (this.wantsNext()) this.next = await store.finishAndClaim(task, kept);
      else await store.finish(task, kept);
    });
  }

  async #filtered(reply: Reply): Promise<Reply> {
    const { projectId, tool, request, parent, policy } = this.task;
    if (!policy?.filters) return reply;
    const { functions, server } = policy.filters;
    const given = (request.params.arguments ?? {}) as JsonObject;
    const call = { projectId, server, tool, caller: request.caller, arguments: given, parent };
    return await this.parts.filters.ofReply(functions, call, reply);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import {
  formatBytes,
  interrupted,
  isJsonObject,
  type JsonObject,
  type Reply,
  type ScriptTurn,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import { type ScriptStep, type ScriptStore, type StoredTask, type TaskStore, retryOnOutage } from '@berth/db';
import { nestsDeeperThan, parseExact } from '@berth/exact-json';
import pLimit from 'p-limit';
import { digestOf } from '../../core/digest.ts';
import { invalidParams } from '../server-call.ts';
import { callerKeyOf, type SeenLabels } from '../tasks/seen-labels.ts';
import { type InnerCalls, resultOf, type Script, ScriptEnd } from './inner-calls.ts';
import { DIVERGED } from './script-sandbox.ts';

const AT_ONCE = 8;
const MOST_TRIES = 3;
const OUTAGE_PAUSE_MS = 1000;

type Requested = ScriptTurn['calls'][number];
type Finished = ScriptStep & Required<Pick<ScriptStep, 'finished'>>;

export interface ScriptParts {
  settings: Settings;
  worker: WorkerLink;
  calls: InnerCalls;
  store: ScriptStore;
  tasks: TaskStore;
  seen: SeenLabels;
}

interface Watcher {
  /** A call has finished, or has started or stopped waiting for approval. */
  changed(): void;
  failed(error: unknown): void;
}

const overLimit = (message: string) => new ScriptEnd({ failure: { code: 'script_limit', message } });
const isInterrupted = (reply: Reply) => 'failure' in reply && reply.failure.code === 'interrupted';
const interruptedDuring = (tool: string) =>
  new ScriptEnd(
    interrupted(
      `The script was interrupted while ${tool} was running. That call may have partly run, and was not run again.`,
    ),
  );

/** A script's tool calls in one attempt. Each is stored before it starts, and again before the script gets its result. */
export class ScriptSteps {
  /** By the step's id. */
  readonly awaitingApproval = new Map<number, StoredTask>();
  /** The names of the tools, once for each call. */
  readonly succeeded: string[] = [];
  /** The number of calls that have been launched, and not yet returned by `next`. */
  open = 0;
  /** The number of finished calls, including earlier attempts'. It gives each call its `order`. */
  done = 0;
  readonly #known = new Map<number, { digest: string; isLaunched: boolean }>();
  /** In order. Each resolves once it is stored. */
  readonly #finished: Promise<Finished>[] = [];
  #wake = () => {};
  #taken = 0;
  #bytes = 0;
  readonly #inTurn = pLimit(AT_ONCE);
  readonly #closing = new AbortController();
  /** Direct calls, which would be lost if this gateway stopped. Tasks would survive. */
  readonly #direct = new Set<Promise<unknown>>();
  /** Labels that the caller has seen during the script. They must not expire, because the script still has the data. */
  readonly #seen = new Set<string>();
  #state: 'open' | 'settling' | 'closed' = 'open';

  constructor(
    private readonly script: Script,
    private readonly parts: ScriptParts,
    private readonly watcher: Watcher,
  ) {}

  async recall(): Promise<void> {
    for (const { id, tool, digest, isRepeatable, finished } of this.script.attempt > 1
      ? await this.#all()
      : []) {
      this.#known.set(id, { digest, isLaunched: finished !== undefined });
      if (finished) this.#count(tool, finished);
      else if (!isRepeatable && !(await this.#taskOf(id))) throw interruptedDuring(tool);
    }
    this.#taken = this.done;
  }

  async history() {
    const steps = this.#taken > 0 ? await this.#all() : [];
    return steps
      .flatMap(({ id, finished }) => (finished && finished.order < this.#taken ? { id, ...finished } : []))
      .sort((a, b) => a.order - b.order)
      .map(({ id, result }) => ({ id, result }));
  }

  /** A call that has been launched before, or has finished, is left alone. */
  launch({ id, name: tool, json }: Requested): void {
    const { script_calls } = this.parts.settings.limits;
    const [digest, known] = [digestOf(tool, json), this.#known.get(id)];
    if (known && known.digest !== digest) throw new ScriptEnd(DIVERGED);
    if (known?.isLaunched) return;
    if (id >= script_calls) throw overLimit(`A script may make ${script_calls} calls (script_calls).`);
    const step = { id, tool, digest, isRepeatable: this.parts.calls.isRepeatable(this.script.server, tool) };
    this.#known.set(id, { digest, isLaunched: true });
    this.open++;
    this.#inTurn(() => this.#perform(step, json, known !== undefined)).catch((error) =>
      this.watcher.failed(error),
    );
  }

  async next(): Promise<Finished> {
    while (this.#finished.length === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
    const step = await (this.#finished.shift() as Promise<Finished>);
    this.open--;
    this.#taken = step.finished.order + 1;
    return step;
  }

  /** Begins no more calls, and resolves when the direct ones have finished and are stored. */
  async settle(): Promise<void> {
    if (this.#state === 'open') this.#state = 'settling';
    while (this.#direct.size > 0) await Promise.allSettled(this.#direct);
    await Promise.allSettled(this.#finished);
  }

  /** Cancels the direct calls. Tasks go on: the script may resume elsewhere. */
  close(): void {
    this.#state = 'closed';
    this.#closing.abort();
  }

  async #perform(step: ScriptStep, json: string, wasBegun: boolean): Promise<void> {
    const earlier = wasBegun ? await this.#taskOf(step.id) : undefined;
    if (this.#state !== 'open') return;
    const begun = earlier ? Promise.resolve(earlier) : this.#begin(step, json);
    this.#direct.add(begun);
    const task = await begun.finally(() => this.#direct.delete(begun));
    if (!task) return;
    const reply = await this.parts.calls.replyOf(task, this.#closing.signal, (latest) =>
      this.#noteState(step.id, latest),
    );
    this.#noteState(step.id, undefined);
    await this.#finish(step, reply);
  }

  /** Resolves to the step's task, if the call became one. */
  async #begin(step: ScriptStep, json: string): Promise<StoredTask | void> {
    const given = this.#argumentsIn(json);
    if (!given)
      return await this.#finish(step, invalidParams('Its arguments are too large, or nest too deeply.'));
    let now = await this.#admit();
    await this.#save(step);
    for (let tries = 0; this.#state !== 'closed';) {
      const params = { name: step.tool, arguments: given };
      const outcome = await this.parts.calls.call(now, step.id, params, this.#closing.signal);
      if (!outcome) {
        await sleep(OUTAGE_PAUSE_MS);
        // The task may have been stored just before the database outage.
        const task = await this.#taskOf(step.id);
        if (task || this.#state !== 'open') return task;
        now = await this.#admit();
        continue;
      }
      if ('task' in outcome) return outcome.task;
      const reply =
        'input' in outcome ? invalidParams('It asked a question, which a script cannot answer.') : outcome;
      if (!isInterrupted(reply) || !step.isRepeatable || ++tries === MOST_TRIES)
        return await this.#finish(step, reply);
      // The next attempt repeats the call.
      if (this.#state === 'settling') return;
    }
  }

  #admit(): Promise<Script> {
    const { calls, seen } = this.parts;
    return this.#retryOnOutage(async () => {
      const now = { ...this.script, ...(await calls.admit(this.script)) };
      if (this.#seen.size > 0)
        await seen.note(now.server.project.tenantId, callerKeyOf(now.caller), [...this.#seen]);
      return now;
    });
  }

  #taskOf(step: number): Promise<StoredTask | undefined> {
    return this.#retryOnOutage(() => this.parts.calls.taskOf(this.script, step));
  }

  #argumentsIn(json: string): JsonObject | undefined {
    const { request_bytes, json_depth } = this.parts.settings.limits;
    const given = Buffer.byteLength(json) > request_bytes ? undefined : parseExact(json);
    return isJsonObject(given) && !nestsDeeperThan(given, json_depth) ? given : undefined;
  }

  async #finish(step: ScriptStep, reply: Reply): Promise<void> {
    const { script_bytes } = this.parts.settings.limits;
    const { server, caller } = this.script;
    if (this.#state === 'closed') return;
    if (isInterrupted(reply) && !step.isRepeatable) throw interruptedDuring(step.tool);
    const seen = await this.#retryOnOutage(() =>
      Promise.resolve(this.parts.seen.of(server.project.tenantId, callerKeyOf(caller))),
    );
    const done = { ...step, finished: { order: this.done, result: resultOf(reply), seen } };
    this.#count(step.tool, done.finished);
    if (this.#bytes > script_bytes)
      throw overLimit(
        `The results of a script's calls may take ${formatBytes(script_bytes)} in all (script_bytes).`,
      );
    const stored = this.#save(done).then(() => done);
    this.#finished.push(stored);
    this.#wake();
    await stored;
    this.watcher.changed();
  }

  #count(tool: string, { order, result, seen }: Finished['finished']): void {
    this.done = Math.max(this.done, order + 1);
    this.#bytes += Buffer.byteLength('json' in result ? result.json : result.error);
    if ('json' in result) this.succeeded.push(tool);
    for (const label of seen) this.#seen.add(label);
  }

  #noteState(id: number, task: StoredTask | undefined): void {
    if (task?.status === 'awaiting_approval') this.awaitingApproval.set(id, task);
    else if (!this.awaitingApproval.delete(id)) return;
    this.watcher.changed();
  }

  #all(): Promise<ScriptStep[]> {
    return this.#retryOnOutage(() => this.parts.store.steps(this.script));
  }

  async #save(step: ScriptStep): Promise<void> {
    if (!(await this.#retryOnOutage(() => this.parts.store.saveStep(this.script, step))))
      throw new ScriptEnd(undefined);
  }

  #retryOnOutage<T>(statement: () => Promise<T>): Promise<T> {
    return retryOnOutage(statement, () => this.#state === 'closed');
  }
}

import {
  type Answers,
  BerthError,
  type Channel,
  channels,
  formatBytes,
  type NewJob,
  PROGRESS,
  type Questions,
  type Reply,
  type TaskEvent,
  tooLarge,
} from '@berth/contracts';
import type { Database } from '../database.ts';
import type { Prisma } from '../generated/client.ts';
import { queryOn, sql } from '../statements.ts';
import { bytesOfRow } from '../storage/usage.ts';
import { admit, type NewTask, type TaskLimits } from './admission.ts';
import { Batches } from './batches.ts';
import {
  type Attempt,
  type ClaimedTask,
  finishedWith,
  HELD_BY_A_WORKER,
  parsed,
  revised,
  type StoredTask,
  type TaskPolicy,
  type TaskRef,
  UNFINISHED,
} from './rows.ts';
import { claimAll, type Ended, type Ending, finishAll } from './runs.ts';

/** How others learn of a change. Any of it may be lost: watchers poll, and workers queue tasks again. */
export interface TaskSignals {
  bus: { publish<T>(channel: Channel<T>, message: T): Promise<void> };
  queue: { add(jobs: NewJob[]): Promise<void> };
}

/** Runs in the transaction of a change, such as to write its audit entry. */
type Alongside = (tx: Prisma.TransactionClient) => Promise<void>;

type UnqueuedState =
  | { status: 'awaiting_approval'; dueAt: Date }
  | { status: 'running_script'; attempt: 1; heartbeatAt: Date };

/** Without a task, it only gives jobs to waiting tasks. */
interface Admission {
  task?: NewTask;
  alongside?: Alongside;
}

/** The embedded database runs one transaction at a time, so a burst queues. */
const LONG_WAITS = { maxWait: 30_000, timeout: 30_000 };

const latest = ({ id, projectId, attempt }: Attempt) => ({ id, projectId, attempt });

/**
 * A task's state machine; docs/tasks.md draws it. Each transition is one conditional write, so of two
 * parties only one wins it, and each returns false if the task was in no state for it.
 */
export class TaskStore {
  /** By tenant. Admissions lock the tenant, so they would wait for each other anyway. Here they wait without a connection. */
  readonly #admissions = new Batches((tenantId, items: Admission[]) => this.#admitAll(tenantId, items));
  readonly #claims = new Batches((_all, ids: string[]) => claimAll(queryOn(this.database.pool), ids));
  /** By project, so that large results do not delay other projects. */
  readonly #endings = new Batches((projectId, endings: Ending[]) =>
    finishAll(queryOn(this.database.pool), projectId, endings, this.limits.tenant_running_tasks),
  );

  constructor(
    private readonly database: Pick<Database, 'prisma' | 'pool'>,
    private readonly limits: TaskLimits,
    private readonly signals: TaskSignals,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Throws `rate_limited` if its tenant has too many. */
  async create(task: NewTask, alongside?: Alongside): Promise<StoredTask> {
    const outcome = await this.#admissions.add(task.tenantId, { task, alongside });
    if (outcome instanceof BerthError) throw outcome;
    return outcome as StoredTask;
  }

  /** Stores a task that gets no job. `alongside` runs while its tenant is locked, unless its key names an earlier task. */
  createUnqueued(task: NewTask, state: UnqueuedState, alongside: Alongside): Promise<StoredTask> {
    return this.database.prisma.$transaction(async (tx) => {
      const noJobs = { ...this.limits, tenant_running_tasks: 0 };
      const { outcomes } = await admit((statement) => tx.$queryRaw(statement), task.tenantId, [task], noJobs);
      const stored = outcomes.get(task) as StoredTask | BerthError;
      if (stored instanceof BerthError) throw stored;
      if (stored.id !== task.id) return stored;
      await tx.task.updateMany({ where: { id: task.id }, data: state });
      await alongside(tx);
      return { ...stored, status: state.status };
    }, LONG_WAITS);
  }

  /** Lets an approved task run, unless its request for approval has expired. */
  release(
    { id, projectId }: TaskRef,
    policy: TaskPolicy | undefined,
    alongside: Alongside,
  ): Promise<boolean> {
    const now = new Date();
    return this.#changeWith(
      { id, projectId, status: 'awaiting_approval', dueAt: { gt: now } },
      { status: 'waiting', dueAt: now, policy: JSON.stringify(policy) ?? null },
      alongside,
    );
  }

  /** Ends a task that has waited for approval. */
  refuse({ id, projectId }: TaskRef, reply: Reply, alongside: Alongside): Promise<boolean> {
    return this.#changeWith({ id, projectId, status: 'awaiting_approval' }, finishedWith(reply), alongside);
  }

  /** Also clears the steps' values, which only a replay needs. */
  finishScript(task: Attempt, reply: Reply): Promise<boolean> {
    const ended = { ...finishedWith(reply), stateBytes: 0 };
    return this.#changeWith({ ...latest(task), status: 'running_script' }, ended, async (tx) => {
      await tx.taskStep.updateMany({ where: { taskId: task.id }, data: { value: 'null' } });
    });
  }

  /** Begins the next attempt. Undefined if the task is not queued: a job may come twice, or too late. */
  claim(id: string): Promise<ClaimedTask | undefined> {
    return this.#claims.add('', id);
  }

  /** Stores notifications, then tells watchers. Past `task_events`, only the latest progress is kept. */
  async record(task: Attempt, events: TaskEvent[]): Promise<boolean> {
    const kept = events.filter(({ number }) => number <= this.limits.task_events);
    const texts = kept.map(({ notification }) => JSON.stringify(notification));
    const bytes = texts.reduce((sum, text) => sum + bytesOfRow(text), 0);
    const progress = events.findLast(({ notification }) => notification.method === PROGRESS);
    const written = await this.database.prisma.$queryRaw<unknown[]>`
      WITH task AS (
        UPDATE tasks SET last_event = ${events.at(-1)?.number}, updated_at = ${new Date()}, state_bytes = state_bytes + ${bytes},
          progress = coalesce(${JSON.stringify(progress?.notification.params) ?? null}, progress)
        WHERE id = ${task.id} AND project_id = ${task.projectId} AND attempt = ${task.attempt}
          AND status IN ('running', 'running_script')
        RETURNING id
      ), events AS (
        INSERT INTO task_events (task_id, number, notification)
        SELECT id, event.* FROM task, unnest(${kept.map(({ number }) => number)}::int[],
          ${texts}::text[]) AS event
        ON CONFLICT DO NOTHING
      )
      SELECT id FROM task`;
    if (written.length > 0) this.#publish(channels.taskNews(task.projectId, task.id), events);
    return written.length > 0;
  }

  async saveStep(task: Attempt, name: string, json: string): Promise<boolean> {
    const key = JSON.stringify(name);
    const written = await queryOn(this.database.pool)(sql`
      WITH task AS (
        SELECT id FROM tasks
        WHERE id = ${task.id} AND project_id = ${task.projectId} AND attempt = ${task.attempt}
          AND status IN ('running', 'input_required')
        FOR NO KEY UPDATE
      ), step AS (
        INSERT INTO task_steps (task_id, name, value) SELECT id, ${key}, ${json} FROM task
        ON CONFLICT DO NOTHING RETURNING task_id
      ), counted AS (
        UPDATE tasks SET state_bytes = state_bytes + ${bytesOfRow(key, key, json)} FROM step WHERE id = task_id
      )
      SELECT id FROM task`);
    return written.length > 0;
  }

  /** The questions get an event number, so that a resumed stream knows whether it has sent them. */
  ask(
    task: Attempt,
    questions: Questions,
    { parked, until }: { parked: boolean; until: Date },
  ): Promise<boolean> {
    return this.#change(
      { ...latest(task), status: 'running' },
      {
        status: 'input_required',
        questions: JSON.stringify(questions),
        parked,
        dueAt: until,
        lastEvent: { increment: 1 },
      },
    );
  }

  /** Answers to closed questions are ignored. Once all are answered, a parked task continues, and any other restarts. */
  async answer({ id, projectId }: TaskRef, given: Answers): Promise<boolean> {
    const changed = await this.database.prisma.$transaction(async (tx) => {
      const [row] = await tx.task.updateManyAndReturn({
        where: { id, projectId, status: 'input_required' },
        data: revised(),
        select: { id: true, projectId: true, tenantId: true, questions: true, answers: true, parked: true },
      });
      if (!row) return undefined;
      const questions = Object.entries(parsed<Questions>(row.questions) ?? {});
      const open = questions.filter(([key]) => !Object.hasOwn(given, key));
      const taken = questions.flatMap(([key]) => (Object.hasOwn(given, key) ? [[key, given[key]]] : []));
      const answers = JSON.stringify({ ...parsed<Answers>(row.answers), ...Object.fromEntries(taken) });
      const most = this.limits.task_state_bytes;
      if (Buffer.byteLength(answers) > most)
        throw tooLarge(`A task's answers may take ${formatBytes(most)} in all (task_state_bytes).`);
      const next =
        open.length > 0
          ? { questions: JSON.stringify(Object.fromEntries(open)) }
          : ({
              questions: null,
              parked: false,
              status: row.parked ? 'running' : 'waiting',
              dueAt: new Date(),
            } as const);
      await tx.task.updateMany({ where: { id }, data: { answers, ...next } });
      return row;
    }, LONG_WAITS);
    if (changed) await this.#announce(changed, true);
    return changed !== undefined;
  }

  /** With `silentSince`, only if its worker has still not been heard from. */
  async finish(task: Attempt, reply: Reply, silentSince?: Date): Promise<boolean> {
    return (await this.#finish({ task, reply, silentSince })) !== undefined;
  }

  /** Finishes a task, and begins the oldest that its tenant has waiting, which then needs no job. */
  async finishAndClaim(task: Attempt, reply: Reply): Promise<ClaimedTask | undefined> {
    return (await this.#finish({ task, reply, wantsNext: true }))?.next;
  }

  /** Ends an attempt, and lets another begin. `failed` is false if the task is not to blame, as in a shutdown. */
  requeue(
    task: Attempt,
    { failed, delayMs = 0, silentSince }: { failed: boolean; delayMs?: number; silentSince?: Date },
  ): Promise<boolean> {
    return this.#change(this.#held(task, silentSince), {
      status: 'waiting',
      questions: null,
      parked: false,
      failures: { increment: Number(failed) },
      dueAt: new Date(Date.now() + delayMs),
    });
  }

  /** Ends a task from outside, whatever it is doing. Its worker hears of it. */
  stop({ id, projectId }: TaskRef, reply: Reply, alongside?: Alongside): Promise<boolean> {
    return this.#changeWith({ id, projectId, status: { in: UNFINISHED } }, finishedWith(reply), alongside);
  }

  /** Ends a task whose questions have not been answered in time. */
  lapse({ id, projectId }: TaskRef, reply: Reply): Promise<boolean> {
    return this.#change(
      { id, projectId, status: 'input_required', dueAt: { lt: new Date() } },
      finishedWith(reply),
    );
  }

  /** Returns the status of each of the attempts that is still wanted, by its task's id. */
  async heartbeat(attempts: Attempt[]): Promise<Map<string, { attempt: number; status: string }>> {
    const rows = await this.database.prisma.task.updateManyAndReturn({
      where: { AND: [HELD_BY_A_WORKER, { OR: attempts.map(latest) }] },
      data: { heartbeatAt: new Date() },
      select: { id: true, attempt: true, status: true },
    });
    return new Map(rows.map((row) => [row.id, row]));
  }

  async admit(tenantId: string): Promise<void> {
    await this.#admissions.add(tenantId, {});
  }

  async #finish(ending: Ending): Promise<Ended | undefined> {
    const { id, projectId } = ending.task;
    const ended = await this.#endings.add(projectId, ending);
    if (!ended) return undefined;
    this.#publish(channels.taskNews(projectId, id), ended.news ?? []);
    if (!ended.next) await this.admit(ended.tenantId).catch(this.onError);
    return ended;
  }

  async #admitAll(tenantId: string, items: Admission[]): Promise<(StoredTask | BerthError | undefined)[]> {
    const tasks = items.flatMap(({ task }) => task ?? []);
    const { prisma, pool } = this.database;
    const { outcomes, jobs } = items.some(({ alongside }) => alongside)
      ? await prisma.$transaction(async (tx) => {
          const admitted = await admit((statement) => tx.$queryRaw(statement), tenantId, tasks, this.limits);
          for (const { task, alongside } of items)
            if (task && !(admitted.outcomes.get(task) instanceof BerthError)) await alongside?.(tx);
          return admitted;
        }, LONG_WAITS)
      : await admit(queryOn(pool), tenantId, tasks, this.limits);
    // Not awaited, so that a Redis that has stopped answering holds up no new task.
    if (jobs.length > 0) this.signals.queue.add(jobs).catch(this.onError);
    return items.map(({ task }) => task && outcomes.get(task));
  }

  #held(task: Attempt, silentSince: Date | undefined): Prisma.TaskWhereInput {
    return { ...latest(task), ...HELD_BY_A_WORKER, ...(silentSince && { heartbeatAt: { lt: silentSince } }) };
  }

  async #update(
    client: Prisma.TransactionClient,
    where: Prisma.TaskWhereInput,
    data: Prisma.TaskUpdateManyMutationInput,
  ) {
    const select = { id: true, projectId: true, tenantId: true };
    return (await client.task.updateManyAndReturn({ where, data: { ...revised(), ...data }, select }))[0];
  }

  async #change(where: Prisma.TaskWhereInput, data: Prisma.TaskUpdateManyMutationInput): Promise<boolean> {
    const row = await this.#update(this.database.prisma, where, data);
    if (row) await this.#announce(row, false);
    return row !== undefined;
  }

  /** A change from outside the task's worker. */
  async #changeWith(
    where: Prisma.TaskWhereInput,
    data: Prisma.TaskUpdateManyMutationInput,
    alongside: Alongside | undefined,
  ): Promise<boolean> {
    const row = await this.database.prisma.$transaction(async (tx) => {
      const changed = await this.#update(tx, where, data);
      if (changed) await alongside?.(tx);
      return changed;
    }, LONG_WAITS);
    if (row) await this.#announce(row, true);
    return row !== undefined;
  }

  /** The change is committed by now, so nothing here may fail it. */
  async #announce(
    { id, projectId, tenantId }: TaskRef & { tenantId: string },
    toWorker: boolean,
  ): Promise<void> {
    this.#publish(channels.taskNews(projectId, id), []);
    if (toWorker) this.#publish(channels.taskControl(projectId, id), null);
    await this.admit(tenantId).catch(this.onError);
  }

  #publish<T>(channel: Channel<T>, message: T): void {
    // The bus reports its own outages.
    this.signals.bus.publish(channel, message).catch(() => {});
  }
}

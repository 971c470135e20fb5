import { type Answers, type NewJob, Notification, type TaskEvent } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import type { Database } from '../database.ts';
import type { Prisma, PrismaClient } from '../generated/client.ts';
import { type Query, queryOn, sql } from '../statements.ts';
import { Batches } from './batches.ts';
import {
  asStored,
  type Attempt,
  HELD_BY_A_WORKER,
  type StoredTask,
  type TaskRef,
  WATCHED,
  WATCHED_FIELDS,
  type WatchedRow,
} from './rows.ts';

export type TaskScope = { projectId: string } | { tenantId: string };

/** Periodic jobs take this many rows in each run. */
const BATCH = 500;

/** Queries of tasks. A method that takes no project or tenant is only for background jobs. */
export class TaskReader {
  readonly #reads = new Batches(async (projectId, ids: string[]) => {
    const rows = await this.#query<WatchedRow>(
      sql`SELECT ${WATCHED_FIELDS} FROM tasks WHERE id = ANY (${ids}) AND project_id = ${projectId}`,
    );
    return ids.map((id) => rows.find((row) => row.id === id));
  });

  readonly #query: Query;
  readonly #prisma: PrismaClient;

  constructor({ prisma, pool }: Pick<Database, 'prisma' | 'pool'>) {
    this.#prisma = prisma;
    this.#query = queryOn(pool);
  }

  /** Batched, since a task may have many watchers. */
  async get({ id, projectId }: TaskRef): Promise<StoredTask | undefined> {
    const row = await this.#reads.add(projectId, id);
    return row && asStored(row);
  }

  async find(where: Prisma.TaskWhereInput & TaskScope): Promise<StoredTask | undefined> {
    const row = await this.#prisma.task.findFirst({ where, select: WATCHED });
    return row ? asStored(row) : undefined;
  }

  /** Newest first, and without their results. */
  async list(where: Prisma.TaskWhereInput & TaskScope, take: number, skip = 0): Promise<StoredTask[]> {
    const select = { ...WATCHED, reply: false } as const;
    const rows = await this.#prisma.task.findMany({
      where,
      select,
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      take,
      skip,
    });
    return rows.map((row) => asStored({ ...row, reply: null }));
  }

  async events({ id, projectId }: TaskRef, after: number, upTo: number): Promise<TaskEvent[]> {
    const rows = await this.#prisma.taskEvent.findMany({
      where: { taskId: id, task: { projectId }, number: { gt: after, lte: upTo } },
      orderBy: { number: 'asc' },
    });
    return rows.map(({ number, notification }) => ({
      number,
      notification: Notification.parse(parseExact(notification)),
    }));
  }

  /** What an attempt should be doing. Undefined if it should stop. */
  async stateOf({
    id,
    projectId,
    attempt,
  }: Attempt): Promise<{ parked: boolean; answers: Answers; lastEvent: number } | undefined> {
    const row = await this.#prisma.task.findFirst({
      where: { id, projectId, attempt, ...HELD_BY_A_WORKER },
      select: { parked: true, answers: true, lastEvent: true },
    });
    return row ? { ...row, answers: parseExact(row.answers) as Answers } : undefined;
  }

  /** Enough to tell whether a watcher has missed anything. */
  positions(ids: string[]): Promise<{ id: string; revision: number; lastEvent: number }[]> {
    return this.#prisma.task.findMany({
      where: { id: { in: ids } },
      select: { id: true, revision: true, lastEvent: true },
    });
  }

  /** Attempts whose worker has not been heard from. */
  abandoned(time: Date): Promise<(Attempt & { failures: number; mostAttempts: number })[]> {
    return this.#prisma.task.findMany({
      where: { ...HELD_BY_A_WORKER, heartbeatAt: { lt: time } },
      select: { id: true, projectId: true, attempt: true, failures: true, mostAttempts: true },
      take: BATCH,
    });
  }

  lapsed(): Promise<TaskRef[]> {
    return this.#prisma.task.findMany({
      where: { status: 'input_required', dueAt: { lt: new Date() } },
      select: { id: true, projectId: true },
      take: BATCH,
    });
  }

  /** The jobs that the queue should hold, of tasks that have been queued since before `time`. */
  async expectedJobs(time: Date): Promise<NewJob[]> {
    const rows = await this.#prisma.task.findMany({
      where: { status: 'queued', dueAt: { lt: time } },
      select: { id: true, attempt: true, tenantId: true },
      orderBy: { createdAt: 'asc' },
      take: BATCH,
    });
    return [...Map.groupBy(rows, ({ tenantId }) => tenantId).values()].flatMap((tasks) =>
      tasks.map(({ id, attempt }, rank) => ({ id, attempt, rank })),
    );
  }

  /** The oldest queued task of each tenant that has none running. */
  async firstOfIdleTenants(): Promise<string[]> {
    const rows = await this.#query<{ id: string }>(sql`
      SELECT DISTINCT ON (tenant_id) id FROM tasks queued
      WHERE status = 'queued' AND NOT EXISTS (SELECT FROM tasks WHERE status = 'running' AND tenant_id = queued.tenant_id)
      ORDER BY tenant_id, created_at LIMIT ${BATCH}`);
    return rows.map(({ id }) => id);
  }

  async tenantsWaiting(): Promise<string[]> {
    const groups = await this.#prisma.task.groupBy({
      by: ['tenantId'],
      where: { status: 'waiting', dueAt: { lte: new Date() } },
    });
    return groups.map(({ tenantId }) => tenantId);
  }
}

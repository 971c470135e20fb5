import { randomUUID } from 'node:crypto';
import {
  ATTR,
  badCursor,
  BerthError,
  type CallRequest,
  CANCELLED,
  conflict,
  notFound,
  type Page,
  type Reply,
  type RetryTask,
  type Settings,
  type Task,
  type TaskDetail,
  type TaskProgress,
  type TaskQuery,
} from '@berth/contracts';
import {
  copySteps,
  isFinished,
  type Prisma,
  type PrismaClient,
  requestOf,
  type TaskStatus,
  type Transaction,
} from '@berth/db';
import { parseExact } from '@berth/exact-json';
import type { Scrubber } from '@berth/scrubber';
import { captureJson, captureText, recapture } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import { audit } from '../../core/audit-log.ts';
import { PRISMA, SETTINGS } from '../../core/dependencies.ts';
import { noSuchServer } from '../../core/not-found.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { pageFrom } from '../../core/pages.ts';
import type { Actor } from '../../core/principal.ts';
import { routeOf } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import type { Call } from '../call.ts';
import { Pipeline } from '../pipeline.ts';
import { type Outcome, type ServerCall, silentListener } from '../server-call.ts';
import { secretsOfTask } from '../tasks/task-privacy.ts';
import { TaskRecords } from '../tasks/task-records.ts';

const MESSAGE_BYTES = 1024;
const WITH_SERVER = { version: { select: { number: true, server: { select: { slug: true } } } } } as const;
const BULK = {
  request: true,
  reply: true,
  answers: true,
  questions: true,
  requestSpans: true,
  capturedInput: true,
  briefReply: true,
} as const;
type Row = Prisma.TaskGetPayload<{ include: typeof WITH_SERVER; omit: typeof BULK }>;
type WholeRow = Prisma.TaskGetPayload<{ include: typeof WITH_SERVER }>;

const stateOf = ({ status }: Row) => (status === 'waiting' ? 'queued' : status);

function present(row: Row, secrets: Scrubber): Task {
  const progress = JSON.parse(row.progress ?? 'null') as TaskProgress | null;
  return {
    id: row.id,
    server: row.version.server.slug,
    version: row.version.number,
    tool: row.tool,
    status: stateOf(row),
    attempt: row.attempt,
    progress: progress && {
      ...progress,
      message: progress.message && captureText(progress.message, MESSAGE_BYTES, secretsOfTask(row, secrets)),
    },
    caller_id: row.callerId,
    trace_id: row.traceId,
    span_id: row.spanId,
    retry_of: row.retryOf,
    created_at: row.createdAt.toISOString(),
    updated_at: row.updatedAt.toISOString(),
    finished_at: row.finishedAt?.toISOString() ?? null,
  };
}

function olderThan(cursor: string | undefined): Prisma.TaskWhereInput {
  if (cursor === undefined) return {};
  const [, time, id] = /^(\d{1,14})_([\w-]+)$/.exec(cursor) ?? [];
  if (!id) throw badCursor();
  const createdAt = new Date(Number(time));
  return { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] };
}

/**
 * A missing scope belongs to the task's original caller. The error must not suggest that whoever retries
 * lacks it.
 */
function asItsCallersRefusal(error: unknown): never {
  if (!(error instanceof BerthError && error.details.scopes)) throw error;
  throw conflict(`The task's caller may not call that version. ${error.message}`);
}

/** A project's tasks, as its owners see and steer them. */
@Injectable()
export class Tasks {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    private readonly records: TaskRecords,
    private readonly live: LiveServers,
    private readonly pipeline: Pipeline,
    private readonly scrubbers: Scrubbers,
  ) {}

  async list(project: OwnedProject, query: TaskQuery): Promise<Page<Task>> {
    const { status, server, cursor, limit } = query;
    const statuses: TaskStatus[] | undefined =
      status && (status === 'queued' ? ['waiting', 'queued'] : [status]);
    const rows = await this.prisma.task.findMany({
      where: {
        projectId: project.id,
        status: statuses && { in: statuses },
        ...(server && { version: { server: { slug: server } } }),
        ...olderThan(cursor),
      },
      include: WITH_SERVER,
      omit: BULK,
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      take: limit + 1,
    });
    const secrets = await this.scrubbers.of(project);
    return pageFrom(
      rows,
      query,
      ({ createdAt, id }) => `${createdAt.getTime()}_${id}`,
      (row) => present(row, secrets),
    );
  }

  async get(project: OwnedProject, id: string): Promise<TaskDetail> {
    const row = await this.#find(project, id);
    const steps = await this.prisma.taskStep.findMany({
      where: { taskId: id },
      select: { name: true },
      orderBy: { createdAt: 'asc' },
    });
    const secrets = secretsOfTask(row, await this.scrubbers.of(project));
    const reply = parseExact(row.reply ?? 'null') as Reply | null;
    return {
      ...present(row, secrets),
      input: this.#inputOf(row, secrets),
      output:
        reply &&
        ('result' in reply
          ? this.#capture(reply.result, reply.captured, secrets)
          : this.#capture(reply, undefined, secrets)),
      steps: steps.map(({ name }) => captureText(JSON.parse(name) as string, MESSAGE_BYTES, secrets)),
    };
  }

  async cancel(by: Actor, project: OwnedProject, id: string): Promise<TaskDetail> {
    const row = await this.#find(project, id);
    const wasStopped = await this.records.store.stop(row, CANCELLED, (tx) =>
      audit(tx, by, project, { action: 'task.cancel', target: `task:${id}` }),
    );
    const task = await this.get(project, id);
    if (wasStopped || task.status === 'cancelled') return task;
    throw conflict(`The task has already finished, as ${task.status}.`);
  }

  /** Makes a new task, because MCP promises that a finished one never changes. It keeps the caller, and is a new call in the same trace. */
  async retry(by: Actor, project: OwnedProject, id: string, { version }: RetryTask): Promise<TaskDetail> {
    const row = await this.#find(project, id);
    if (!isFinished(row) || row.status === 'completed')
      throw conflict(
        `The task is ${stateOf(row)}. Only one that failed, or was cancelled or interrupted, can be retried.`,
      );
    const { slug } = row.version.server;
    const isAfresh = version === 'live';
    const server = await this.live.atVersion(
      routeOf(project, slug),
      isAfresh ? undefined : row.version.number,
    );
    if (!server) throw noSuchServer(slug);
    const secrets = secretsOfTask(row, server.secrets);
    const request = requestOf(row);
    const retryId = randomUUID();
    const alongside = async (tx: Transaction) => {
      if (!isAfresh) await copySteps(tx, id, retryId);
      await audit(tx, by, project, {
        action: 'task.retry',
        target: `task:${id}`,
        details: { task: retryId, version },
      });
    };
    const store = async ({ span, parent }: Call): Promise<Outcome> => {
      using _room = await this.records.reserve(server, row.request.length + row.stateBytes);
      const retry = {
        ...span?.forTask(retryId),
        id: retryId,
        retryOf: id,
        tenantId: row.tenantId,
        projectId: project.id,
        serverId: row.serverId,
        versionId: server.versionId,
        tool: row.tool,
        mostAttempts: isAfresh ? (server.tools.get(row.tool)?.attempts ?? 1) : row.mostAttempts,
        request: isAfresh
          ? request
          : { ...request, answers: parseExact(row.answers) as CallRequest['answers'] },
        parent,
      };
      const task = await this.records.store.create(retry, alongside);
      span?.noteTask(retryId, 'started');
      return { task };
    };
    const call: ServerCall = {
      server: { ...server, secrets },
      request,
      requestId: 'retry',
      wantsTask: true,
      traceparent: `00-${row.traceId}-${row.spanId}-01`,
      attributes: { [ATTR.retryOf]: id, [ATTR.input]: this.#inputOf(row, secrets) },
    };
    const outcome = await this.pipeline
      .run(call, silentListener(), { call: store })
      .catch(asItsCallersRefusal);
    if (!('task' in outcome))
      throw conflict(
        `Version ${server.version} of "${slug}" does not offer ${row.tool} to the task's caller.`,
      );
    return await this.get(project, retryId);
  }

  #inputOf({ request, capturedInput }: WholeRow, secrets: Scrubber): string {
    const input = (parseExact(request) as CallRequest).params.arguments ?? {};
    return this.#capture(input, capturedInput ?? undefined, secrets);
  }

  /** An `earlier` copy lacks secrets that the project may no longer know of. */
  #capture(value: unknown, earlier: string | undefined, secrets: Scrubber): string {
    return earlier === undefined
      ? captureJson(value, this.settings.limits.captured_bytes, secrets)
      : recapture(earlier, secrets);
  }

  async #find(project: OwnedProject, id: string) {
    const row = await this.prisma.task.findFirst({
      where: { id, projectId: project.id },
      include: WITH_SERVER,
    });
    if (row) return row;
    throw notFound('This project has no such task. Finished ones are pruned.');
  }
}

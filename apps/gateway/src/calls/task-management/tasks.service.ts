import { randomUUID } from 'node:crypto';
import {
  ATTR,
  BerthError,
  type CallRequest,
  CANCELLED,
  conflict,
  forbidden,
  notFound,
  type RetryTask,
  type Settings,
  type TaskDetail,
} from '@berth/contracts';
import { copySteps, isFinished, PrismaClient, type Transaction } from '@berth/db';
import { parseExact } from '@berth/exact-json';
import { Inject, Injectable } from '@nestjs/common';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import { audit } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import type { Call } from '../call.ts';
import { Pipeline } from '../pipeline.ts';
import { type Outcome, type ServerCall, silentListener } from '../server-call.ts';
import { secretsOfTask } from '../tasks/task-privacy.ts';
import { TaskRecords } from '../tasks/task-records.ts';
import { presentDetail, stateOf, type WholeRow, WITH_STEPS } from './present-task.ts';
import { TaskCreation } from '../tasks/task-creation.ts';
import { StoredCalls } from './stored-calls.ts';

const noSuchTask = () => notFound('This project has no such task. Finished ones are pruned.');

const alreadyRetried = (retryId: string | null) =>
  conflict(`The task has already been retried, as ${retryId}. If that one does not succeed, retry it.`);

/** Of two concurrent retries, the second waits here for the first, and is then rolled back. */
async function markRetried(tx: Transaction, id: string, retryId: string): Promise<void> {
  const { count } = await tx.task.updateMany({
    where: { id, retriedAs: null },
    data: { retriedAs: retryId },
  });
  if (count > 0) return;
  const task = await tx.task.findUnique({ where: { id }, select: { retriedAs: true } });
  throw task ? alreadyRetried(task.retriedAs) : noSuchTask();
}

/**
 * A missing scope belongs to the task's original caller. The error must not suggest that whoever retries
 * lacks it.
 */
function blameOriginalCaller(error: unknown): never {
  if (!(error instanceof BerthError && error.details.scopes)) throw error;
  throw conflict(`The task's caller may not call that version. ${error.message}`);
}

@Injectable()
export class Tasks {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly records: TaskRecords,
    private readonly stored: StoredCalls,
    private readonly creation: TaskCreation,
    private readonly pipeline: Pipeline,
    private readonly scrubbers: Scrubbers,
  ) {}

  async get(project: OwnedProject, id: string): Promise<TaskDetail> {
    const row = await this.#find(project, id);
    return presentDetail(row, await this.scrubbers.of(project), this.settings.limits.captured_bytes);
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
    if (row.retriedAs) throw alreadyRetried(row.retriedAs);
    const { slug } = row.version.server;
    const usesLiveVersion = version === 'live';
    const { server, request } = await this.stored.of(
      project,
      row,
      usesLiveVersion ? undefined : row.version.number,
    );
    if (server.members)
      throw conflict('A script cannot be retried, since some of its calls may have run. Send it again.');
    const secrets = secretsOfTask(row, server.secrets);
    const { input } = presentDetail(row, server.secrets, this.settings.limits.captured_bytes);
    if (server.connections && request.caller.id !== by.id)
      throw forbidden("This task used its caller's own account, so only they can retry it.");
    const retryId = randomUUID();
    const alongside = async (tx: Transaction) => {
      await markRetried(tx, id, retryId);
      if (!usesLiveVersion) await copySteps(tx, id, retryId);
      await audit(tx, by, project, {
        action: 'task.retry',
        target: `task:${id}`,
        details: { task: retryId, version },
      });
    };
    const store = async (admitted: Call): Promise<Outcome> => {
      const { span, parent } = admitted;
      using _room = await this.records.reserve(server, row.request.length + row.stateBytes);
      const retry = {
        ...span?.forTask(),
        id: retryId,
        retryOf: id,
        tenantId: row.tenantId,
        projectId: project.id,
        serverId: row.serverId,
        versionId: server.versionId,
        tool: row.tool,
        mostAttempts: usesLiveVersion ? (server.tools.get(row.tool)?.attempts ?? 1) : row.mostAttempts,
        request: usesLiveVersion
          ? admitted.request
          : { ...admitted.request, answers: parseExact(row.answers) as CallRequest['answers'] },
        parent,
      };
      const task = await this.creation.store(admitted, retry, alongside);
      span?.noteTask(retryId, 'started');
      return { task };
    };
    const call: ServerCall = {
      server: { ...server, secrets },
      request,
      requestId: 'retry',
      isPassedOn: true,
      wantsTask: true,
      traceparent: `00-${row.traceId}-${row.spanId}-01`,
      attributes: { [ATTR.retryOf]: id, [ATTR.input]: input },
    };
    const outcome = await this.pipeline
      .run(call, silentListener(), { call: store })
      .catch(blameOriginalCaller);
    if ('failure' in outcome && outcome.failure.code === 'denied_by_policy')
      throw new BerthError('denied_by_policy', outcome.failure.message);
    if (!('task' in outcome))
      throw conflict(
        `Version ${server.version} of "${slug}" does not offer ${row.tool} to the task's caller.`,
      );
    return await this.get(project, retryId);
  }

  async #find(project: OwnedProject, id: string): Promise<WholeRow> {
    const row = await this.prisma.task.findFirst({
      where: { id, projectId: project.id },
      include: WITH_STEPS,
    });
    if (!row) throw noSuchTask();
    return row;
  }
}

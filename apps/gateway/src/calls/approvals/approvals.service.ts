import { isDeepStrictEqual } from 'node:util';
import {
  type ApprovalDetail,
  type AskingRule,
  BerthError,
  conflict,
  type ApprovalDecision,
  forbidden,
} from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../../core/audit-log.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { requireScopes } from '../../servers/who-may-use.ts';
import type { Call } from '../call.ts';
import { Pipeline } from '../pipeline.ts';
import { denied, type ServerCall, silentListener } from '../server-call.ts';
import { StoredCalls } from '../task-management/stored-calls.ts';
import { askingRule } from '../tasks/task-creation.ts';
import { taskPolicyOf } from '../tasks/task-policy.ts';
import { TaskRecords } from '../tasks/task-records.ts';
import { ApprovalReader, type ApprovalRow, rulesOf, statusOf } from './approval-reader.ts';
import { isPerson, openTo } from './who-decides.ts';

/** Refusals that are permanent, unlike a pause or a rate limit. */
const LOST_ACCESS = new Set(['denied_by_policy', 'insufficient_scope', 'unauthenticated']);

const lostAccess = (why: string) => new BerthError('denied_by_policy', why);
const noLongerWaiting = () =>
  conflict('The call has been decided, has expired or has been cancelled meanwhile.');

/** The rules as they are now. If a server's policy no longer asks for approval, its stored rules still apply. */
function currentRules(stored: AskingRule[], { approvalRules = [] }: Call): AskingRule[] {
  const current = approvalRules.map(askingRule);
  const isSame = (a: AskingRule, b: AskingRule) =>
    a.server === b.server && isDeepStrictEqual(a.approvers, b.approvers);
  return [
    ...current.map((rule) => stored.find((each) => isSame(each, rule)) ?? rule),
    ...stored.filter((each) => !current.some(({ server }) => server === each.server)),
  ];
}

@Injectable()
export class Approvals {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly reader: ApprovalReader,
    private readonly records: TaskRecords,
    private readonly stored: StoredCalls,
    private readonly pipeline: Pipeline,
  ) {}

  async approve(
    by: Actor,
    project: OwnedProject,
    id: string,
    { reason }: ApprovalDecision,
  ): Promise<ApprovalDetail> {
    const row = await this.#open(by, project, id);
    const call = await this.#admitAgain(project, row).catch(async (error: unknown) => {
      if (!(error instanceof BerthError && LOST_ACCESS.has(error.code))) throw error;
      const why = `The caller may no longer make this call. ${error.message}`;
      await this.#refuse(by, project, row, why, `The call did not run. ${error.message}`);
      throw conflict(`${why} It has been denied.`);
    });
    const asked = currentRules(rulesOf(row), call);
    const answered = openTo(by, project, row.task.callerId, asked);
    const rules = asked.map((rule) => (answered.includes(rule) ? { ...rule, approved_by: by.name } : rule));
    const isLast = rules.every(({ approved_by }) => approved_by !== null);
    const record = async (tx: Transaction) => {
      const decided = isLast && {
        outcome: 'approved' as const,
        decidedBy: by.name,
        decidedAt: new Date(),
        reason,
      };
      const { count } = await tx.approval.updateMany({
        where: { taskId: id, outcome: null, rules: row.rules },
        data: { rules: JSON.stringify(rules), ...decided },
      });
      if (count === 0) throw noLongerWaiting();
      if (answered.length > 0) await this.#audit(tx, by, project, row, 'approval.approve', reason);
    };
    if (!isLast) await this.prisma.$transaction(record);
    else if (!(await this.records.store.release(row.task, taskPolicyOf(call), record)))
      throw noLongerWaiting();
    if (answered.length === 0)
      throw forbidden('The policy has changed, and now names other approvers for this call.');
    return await this.reader.get(by, project, id);
  }

  async deny(
    by: Actor,
    project: OwnedProject,
    id: string,
    { reason }: ApprovalDecision,
  ): Promise<ApprovalDetail> {
    const row = await this.#open(by, project, id);
    const message = `A person denied this call, and it did not run.${reason ? ` Their reason: ${reason}` : ''}`;
    await this.#refuse(by, project, row, reason, message);
    return await this.reader.get(by, project, id);
  }

  async #open(by: Actor, project: OwnedProject, id: string): Promise<ApprovalRow> {
    if (!isPerson(by))
      throw forbidden('A token cannot decide on a call. Sign in, in the console or with `berth login`.');
    const row = await this.reader.find(by, project, id);
    if (statusOf(row) !== 'pending')
      throw conflict(`The call is no longer waiting: it was ${statusOf(row)}.`);
    if (openTo(by, project, row.task.callerId, rulesOf(row)).length > 0) return row;
    throw forbidden(
      by.id === row.task.callerId
        ? 'You made this call, and its rule does not let the caller decide.'
        : 'You are not among the approvers that this call is waiting for.',
    );
  }

  /** Runs the pipeline's checks again, with current access and policies, on the version that was called. */
  async #admitAgain(project: OwnedProject, { task }: ApprovalRow): Promise<Call> {
    const found = await this.prisma.task.findUnique({ where: { id: task.id }, select: { request: true } });
    if (!found) throw noLongerWaiting();
    const { server, entryServer, request } = await this.stored.of(
      project,
      { ...task, ...found },
      task.version.number,
    );
    const caller = entryServer && (await this.stored.currentCaller(project, entryServer, request.caller));
    if (!caller) throw lostAccess('Their access has ended.');
    requireScopes(caller, entryServer, entryServer.members ? [] : entryServer.tools.get(task.tool)?.scopes);
    const call: ServerCall = {
      server,
      request: { ...request, caller },
      requestId: 'approval',
      partOf: { traceId: task.traceId, spanId: task.spanId },
      isBeingApproved: true,
      isPassedOn: server.within !== undefined,
      isControl: true,
      isCounted: true,
      wantsTask: true,
    };
    let admitted: Call | undefined;
    const outcome = await this.pipeline.run(call, silentListener(), {
      call(passed) {
        admitted = passed;
        return { result: {} };
      },
    });
    if (admitted) return admitted;
    if (!('failure' in outcome)) throw lostAccess('The tool is no longer offered to them.');
    throw outcome.failure.code === 'denied_by_policy'
      ? lostAccess(outcome.failure.message)
      : conflict(`The call cannot run now (${outcome.failure.code}), and goes on waiting.`);
  }

  async #refuse(
    by: Actor,
    project: OwnedProject,
    row: ApprovalRow,
    reason: string | undefined,
    message: string,
  ) {
    const wasWaiting = await this.records.store.refuse(row.task, denied(message), async (tx) => {
      await tx.approval.updateMany({
        where: { taskId: row.taskId },
        data: { outcome: 'denied', decidedBy: by.name, decidedAt: new Date(), reason },
      });
      await this.#audit(tx, by, project, row, 'approval.deny', reason);
    });
    if (!wasWaiting) throw noLongerWaiting();
  }

  #audit(
    tx: Transaction,
    by: Actor,
    project: OwnedProject,
    { task }: ApprovalRow,
    action: `approval.${string}`,
    reason?: string,
  ) {
    const { tool, callerId: caller, version } = task;
    return audit(tx, by, project, {
      action,
      target: `approval:${task.id}`,
      details: { server: version.server.slug, version: version.number, tool, caller, reason },
    });
  }
}

import { type AskingRule, BerthError, type Settings } from '@berth/contracts';
import type { NewTask, StoredTask, Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { audit } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { Origins } from '../../core/origins.ts';
import type { Ruling } from '../../servers/policy/rule-set.ts';
import type { Call } from '../call.ts';
import { callerKeyOf, SeenLabels } from './seen-labels.ts';
import { TaskRecords } from './task-records.ts';
import { taskPolicyOf } from './task-policy.ts';

export const askingRule = ({ server, rule }: Ruling): AskingRule => ({
  server,
  rule: rule.name,
  message: rule.message ?? null,
  approvers: rule.approvers ?? {},
  approved_by: null,
});

/** Stores a call's task, either queued or awaiting approval. */
@Injectable()
export class TaskCreation {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly records: TaskRecords,
    private readonly seen: SeenLabels,
    private readonly origins: Origins,
  ) {}

  async store(
    call: Call,
    given: NewTask,
    alongside?: (tx: Transaction) => Promise<void>,
  ): Promise<StoredTask> {
    const { approvalRules, server, request, http, parent } = call;
    const task = { ...given, policy: taskPolicyOf(call) };
    if (!approvalRules) return await this.records.store.create(task, alongside);
    const { approval_ms, waiting_approvals } = this.settings.limits;
    const { project } = server;
    const { caller } = request;
    const [callerKey, rules] = [callerKeyOf(caller), approvalRules.map(askingRule)];
    const seen = await this.seen.of(project.tenantId, callerKey);
    const expiresAt = new Date(Date.now() + approval_ms);
    // One approval is for one run, even of a tool that is safe to repeat.
    return await this.records.store.createUnqueued(
      { ...task, mostAttempts: 1 },
      { status: 'awaiting_approval', dueAt: expiresAt },
      async (tx) => {
        const waiting = await tx.approval.count({
          where: { callerKey, task: { tenantId: project.tenantId, status: 'awaiting_approval' } },
        });
        if (waiting >= waiting_approvals)
          throw new BerthError(
            'rate_limited',
            `${waiting} of your calls are waiting for approval already (waiting_approvals). Wait for a decision, or cancel one.`,
            { retryAfterSeconds: 60 },
          );
        const callerName = caller.name.replaceAll('\0', '').toWellFormed();
        await tx.approval.createMany({
          data: {
            taskId: task.id,
            projectId: project.id,
            callerKey,
            callerKind: caller.kind,
            callerName,
            rules: JSON.stringify(rules),
            seen,
            expiresAt,
          },
        });
        const origin = {
          door: 'mcp',
          address: http && this.origins.addressOf(http),
          traceId: parent.traceId,
        } as const;
        const actor = caller.kind === 'operator' ? 'operator' : `${caller.kind}:${callerKey}`;
        await audit(tx, { actor, name: caller.email ?? callerName, origin }, project, {
          action: 'approval.request',
          target: `approval:${task.id}`,
          details: {
            server: server.slug,
            version: server.version,
            tool: task.tool,
            rules: rules.map(({ rule }) => rule),
          },
        });
        await alongside?.(tx);
      },
    );
  }
}

import {
  type Approval,
  type ApprovalDetail,
  type ApprovalQuery,
  type ApprovalStatus,
  type AskingRule,
  holdsScope,
  notFound,
  type Page,
  type PageQuery,
  type Settings,
} from '@berth/contracts';
import { type Prisma, PrismaClient, requestOf } from '@berth/db';
import { captureJson, recapture, type Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { Scrubbers } from '../../accounts/secrets/scrubbers.ts';
import { SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { olderThan, pageFrom, timeCursor } from '../../core/pages.ts';
import { type Principal, reachedProjects, scopesIn } from '../../core/principal.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { toolPolicyOf } from '../../servers/policy/tool-policy.ts';
import { WITH_SERVER } from '../task-management/present-task.ts';
import { secretsOfTask } from '../tasks/task-privacy.ts';
import { isApprover, isPerson, openTo } from './who-decides.ts';

const LISTED_CHARACTERS = 300;
const RECENT_CALLS = 10;
const BATCH = 200;

const WITH_TASK = {
  task: {
    select: {
      ...WITH_SERVER,
      id: true,
      projectId: true,
      status: true,
      tool: true,
      callerId: true,
      traceId: true,
      spanId: true,
      privacy: true,
      policy: true,
      project: {
        select: { id: true, tenantId: true, revision: true, slug: true, tenant: { select: { slug: true } } },
      },
    },
  },
} as const;
export type ApprovalRow = Prisma.ApprovalGetPayload<{ include: typeof WITH_TASK }>;

export const rulesOf = ({ rules }: { rules: string }) => JSON.parse(rules) as AskingRule[];

export const statusOf = ({ outcome, task }: ApprovalRow): ApprovalStatus =>
  outcome ?? (task.status === 'awaiting_approval' ? 'pending' : 'cancelled');

function withStatus(status: ApprovalStatus | undefined): Prisma.ApprovalWhereInput {
  if (status === 'pending') return { task: { status: 'awaiting_approval' } };
  return status === 'cancelled'
    ? { outcome: null, task: { status: { not: 'awaiting_approval' } } }
    : { outcome: status };
}

const cursorOf = ({ createdAt, taskId }: ApprovalRow) => timeCursor(createdAt, taskId);

/** The caller and the approvers see the arguments unredacted. */
const isParty = (by: Principal, row: ApprovalRow) =>
  by.id === row.task.callerId ||
  rulesOf(row).some(({ approvers }) => isApprover(by, row.task.project, row.task.callerId, approvers));

const isReader = (by: Principal, project: { id: string; tenantId: string }) =>
  holdsScope(scopesIn(by, project), 'read');

const canDecide = (by: Principal, row: ApprovalRow) =>
  statusOf(row) === 'pending' && openTo(by, row.task.project, row.task.callerId, rulesOf(row)).length > 0;

@Injectable()
export class ApprovalReader {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly scrubbers: Scrubbers,
    private readonly live: LiveServers,
  ) {}

  list(by: Principal, project: OwnedProject, query: ApprovalQuery): Promise<Page<Approval>> {
    const ofServer = query.server ? { task: { version: { server: { slug: query.server } } } } : {};
    const where = { projectId: project.id, AND: [withStatus(query.status), ofServer] };
    return this.#page(by, where, query, (row) => isReader(by, project) || isParty(by, row));
  }

  async waitingFor(by: Principal, query: PageQuery): Promise<Page<Approval>> {
    if (!isPerson(by)) return { data: [], next_cursor: null };
    const where = { task: { status: 'awaiting_approval', project: reachedProjects(by) } } as const;
    return await this.#page(by, where, query, (row) => canDecide(by, row));
  }

  async find(by: Principal, project: OwnedProject, id: string): Promise<ApprovalRow> {
    const row = await this.prisma.approval.findFirst({
      where: { taskId: id, projectId: project.id },
      include: WITH_TASK,
    });
    if (row && (isReader(by, project) || isParty(by, row))) return row;
    throw notFound(
      'This project has no such approval that you may see. Those that have ended are pruned with their tasks.',
    );
  }

  async get(by: Principal, project: OwnedProject, id: string): Promise<ApprovalDetail> {
    const row = await this.find(by, project, id);
    const mayKnow = isReader(by, project) || isPerson(by);
    return {
      ...(await this.#present(by, row, Infinity)),
      people: mayKnow ? await this.#namedApprovers(row) : {},
      recent_calls: mayKnow ? await this.#recentCalls(row) : [],
    };
  }

  async #page(
    by: Principal,
    where: Prisma.ApprovalWhereInput,
    query: PageQuery,
    isShown: (row: ApprovalRow) => boolean,
  ) {
    const rows: ApprovalRow[] = [];
    for (let { cursor } = query; rows.length <= query.limit;) {
      const batch = await this.prisma.approval.findMany({
        where: { AND: [where, olderThan(cursor, 'taskId')] },
        include: WITH_TASK,
        orderBy: [{ createdAt: 'desc' }, { taskId: 'desc' }],
        take: BATCH,
      });
      rows.push(...batch.filter(isShown));
      const last = batch[BATCH - 1];
      if (!last) break;
      cursor = cursorOf(last);
    }
    const page = pageFrom(rows, query, cursorOf, (row) => row);
    const data: Approval[] = [];
    // One at a time, since each request may be megabytes.
    for (const row of page.data) data.push(await this.#present(by, row, LISTED_CHARACTERS));
    return { ...page, data };
  }

  async #present(by: Principal, row: ApprovalRow, characters: number): Promise<Approval> {
    const { task } = row;
    const { project } = task;
    const isExact = isParty(by, row);
    const { text, email } = await this.#requestOf(row, isExact);
    return {
      id: task.id,
      status: statusOf(row),
      project_id: project.id,
      project: `${project.tenant.slug}/${project.slug}`,
      server: task.version.server.slug,
      version: task.version.number,
      tool: task.tool,
      caller_id: task.callerId,
      caller: email ?? row.callerName,
      caller_kind: row.callerKind,
      arguments: text.slice(0, characters).toWellFormed(),
      is_exact: isExact && text.length <= characters,
      seen: row.seen,
      rules: rulesOf(row),
      can_decide: canDecide(by, row),
      decided_by: row.decidedBy,
      reason: row.reason,
      trace_id: task.traceId,
      created_at: row.createdAt.toISOString(),
      expires_at: row.expiresAt.toISOString(),
      decided_at: row.decidedAt?.toISOString() ?? null,
    };
  }

  async #requestOf({ task }: ApprovalRow, isExact: boolean): Promise<{ text: string; email?: string }> {
    const stored = await this.prisma.task.findUnique({
      where: { id: task.id },
      select: { request: true, callerId: true, capturedInput: true },
    });
    if (!stored) return { text: '' };
    const { params, caller } = requestOf(stored);
    const email = caller.kind === 'person' ? caller.email : undefined;
    if (isExact) return { email, text: JSON.stringify(params.arguments ?? {}, null, 2) };
    const secrets = secretsOfTask(task, await this.scrubbers.of(task.project));
    const text = stored.capturedInput
      ? recapture(stored.capturedInput, secrets)
      : captureJson(params.arguments ?? {}, this.settings.limits.captured_bytes, secrets);
    return { email, text };
  }

  async #namedApprovers(row: ApprovalRow): Promise<ApprovalDetail['people']> {
    const ids = rulesOf(row).flatMap(({ approvers }) => approvers.people ?? []);
    const members = await this.prisma.member.findMany({
      where: { tenantId: row.task.project.tenantId, personId: { in: ids }, removedAt: null },
      select: { person: { select: { id: true, email: true } } },
    });
    return Object.fromEntries(members.map(({ person }) => [person.id, person.email]));
  }

  async #recentCalls({
    task,
    projectId,
    callerName,
    createdAt,
  }: ApprovalRow): Promise<ApprovalDetail['recent_calls']> {
    await this.telemetry.flush();
    const query = { caller: callerName, until: createdAt.toISOString(), limit: 10 * RECENT_CALLS };
    const found = await this.telemetry.traces.toolCalls(projectId, query);
    const servers = await this.live.membersOf(projectId, [...new Set(found.map(({ server }) => server))]);
    return found
      .flatMap(({ callerId, spanId, server: slug, ownTool, startedAt, status, traceId }) => {
        const server = servers.get(slug);
        // Two callers can share a name. A composed server's call is skipped, because it is also recorded at the member.
        if (callerId !== task.callerId || spanId === task.spanId || server?.hasMembers) return [];
        const labels = server ? toolPolicyOf(server, ownTool).labels : [];
        const time = new Date(startedAt / 1000).toISOString();
        return { time, server: slug, tool: ownTool, failed: status === 'error', labels, trace_id: traceId };
      })
      .slice(0, RECENT_CALLS);
  }
}

import {
  conflict,
  type Policy,
  type PolicyProposal,
  type PolicyTool,
  type PolicyTrial,
} from '@berth/contracts';
import { Prisma, PrismaClient, type Transaction } from '@berth/db';
import { applyEdit, isSame, type PolicyEdit, tidy } from '@berth/server-model';
import { Injectable } from '@nestjs/common';
import { audit } from '../../core/audit-log.ts';
import { invalidField } from '../../core/errors.ts';
import { findServer, type OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import type { LiveServer } from '../live-server.ts';
import { LiveServers } from '../live-servers.ts';
import { checkMayReplace } from './agent-limits.ts';
import { byListedNames, nameableTools, presentTool } from './nameable-tools.ts';
import { checkedPolicy } from './policy-checks.ts';
import { PolicyTrials } from './policy-trials.ts';
import { shapesOf } from './tool-shapes.ts';

async function find(client: Transaction, project: OwnedProject, slug: string) {
  const server = await findServer(client, project, slug);
  return { ...server, policy: server.policy as Policy, proposal: server.proposal as PolicyProposal | null };
}

/** Refuses to rename a tool to another tool's name. If a later deploy adds such a tool, it is hidden and reported. */
function checkNamesAreFree(server: LiveServer, given: Policy, before: Policy): void {
  const tools = nameableTools(server);
  const shapes = shapesOf({ policy: byListedNames(given, tools) });
  for (const { listedAs } of tools) {
    const taker =
      shapes.shownName(listedAs) === undefined &&
      !shapes.settings.get(listedAs)?.hidden &&
      shapes.ownName(listedAs);
    if (taker && before.tools?.[taker]?.name !== listedAs)
      throw invalidField(
        `tools.${taker}.name`,
        `the server has a tool "${listedAs}" already. Hide or rename that one.`,
      );
  }
}

/** A policy belongs to its server, so deploys and rollbacks leave it alone. */
@Injectable()
export class Policies {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly trials: PolicyTrials,
  ) {}

  async get(project: OwnedProject, slug: string): Promise<Policy> {
    return (await find(this.prisma, project, slug)).policy;
  }

  async tools(project: OwnedProject, slug: string): Promise<PolicyTool[]> {
    return nameableTools(await this.live.named(project, slug)).map(presentTool);
  }

  set(by: Actor, project: OwnedProject, slug: string, given: Policy): Promise<Policy> {
    return this.#save(by, project, slug, () => given);
  }

  edit(by: Actor, project: OwnedProject, slug: string, edit: PolicyEdit): Promise<Policy> {
    return this.#save(by, project, slug, (stored) => {
      const { policy, conflicts } = applyEdit(edit, stored);
      if (conflicts.length === 0) return policy;
      throw conflict(
        `Someone else has changed this policy's ${conflicts.join(', ')} since you read it. Read it again.`,
      );
    });
  }

  async #save(
    by: Actor,
    project: OwnedProject,
    slug: string,
    change: (stored: Policy) => Policy,
  ): Promise<Policy> {
    const live = await this.live.named(project, slug);
    const server = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const { id, updatedAt, policy: before, proposal } = await find(tx, project, slug);
      const policy = await checkedPolicy(tx, project, change(before), before);
      checkNamesAreFree(live, policy, before);
      await checkMayReplace(tx, by, before, policy);
      const isAccepted = proposal !== null && isSame(tidy(policy), tidy(proposal.policy));
      await tx.server.update({
        where: { id },
        data: {
          policy: policy as Prisma.InputJsonObject,
          updatedAt,
          listingChangedAt: new Date(),
          proposal: isAccepted ? Prisma.DbNull : undefined,
        },
      });
      await audit(tx, by, project, {
        action: 'server.policy',
        target: `server:${slug}`,
        details: { before, policy } as Prisma.InputJsonObject,
      });
      return { id, slug, policy };
    });
    await this.live.announcePolicy(project, server);
    return server.policy;
  }

  async try(project: OwnedProject, slug: string, given: Policy): Promise<PolicyTrial> {
    const { live, policy, createdAt } = await this.#draft(project, slug, given);
    return await this.trials.of(project, live, policy, createdAt);
  }

  async proposal(project: OwnedProject, slug: string): Promise<PolicyProposal | null> {
    return (await find(this.prisma, project, slug)).proposal;
  }

  async propose(by: Actor, project: OwnedProject, slug: string, given: Policy): Promise<PolicyTrial> {
    const { live, policy, createdAt } = await this.#draft(project, slug, given);
    const proposal: PolicyProposal = { policy, by: by.name, created_at: new Date().toISOString() };
    await this.#setProposal(by, project, slug, proposal);
    return await this.trials.of(project, live, policy, createdAt);
  }

  dismissProposal(by: Actor, project: OwnedProject, slug: string): Promise<void> {
    return this.#setProposal(by, project, slug, undefined);
  }

  async #setProposal(by: Actor, project: OwnedProject, slug: string, proposal: PolicyProposal | undefined) {
    await this.prisma.$transaction(async (tx) => {
      const { id, updatedAt } = await find(tx, project, slug);
      const stored = proposal as Prisma.InputJsonObject | undefined;
      await tx.server.update({ where: { id }, data: { proposal: stored ?? Prisma.DbNull, updatedAt } });
      await audit(tx, by, project, {
        action: proposal ? 'server.policy_proposed' : 'server.policy_dismissed',
        target: `server:${slug}`,
        details: stored && { policy: stored.policy },
      });
    });
  }

  async #draft(project: OwnedProject, slug: string, given: Policy) {
    const live = await this.live.named(project, slug);
    const { policy: before, createdAt } = await find(this.prisma, project, slug);
    const policy = await checkedPolicy(this.prisma, project, given, before);
    checkNamesAreFree(live, policy, before);
    return { live, policy, createdAt };
  }
}

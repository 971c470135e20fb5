import { invalid, type Policy } from '@berth/contracts';
import type { PrismaClient, Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { requireMembers } from '../accounts/members/groups.service.ts';
import { audit } from '../core/audit-log.ts';
import { PRISMA } from '../core/dependencies.ts';
import { noSuchServer } from '../core/not-found.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';
import { LiveServers } from './live-servers.ts';

type Allow = NonNullable<Policy['allow']>;

/** The operator's token, and callers from a server's identity provider, of whom no list is kept. */
const isUnlisted = (id: string) => id === 'operator' || /^external-.+ \S+$/.test(id);

async function groupsAsNamed(tx: Transaction, tenantId: string, given: string[]): Promise<string[]> {
  const groups = await tx.group.findMany({ where: { tenantId }, select: { name: true } });
  const names = new Map(groups.map(({ name }) => [name.toLowerCase(), name]));
  return given.map((each) => {
    const name = names.get(each.toLowerCase());
    if (name) return name;
    throw invalid(
      `allow.groups: there is no group "${each}". An owner creates one, also for a group of the provider's.`,
    );
  });
}

/** A slip would lock people out without a word. Those who were named before may have gone since. */
async function checked(
  tx: Transaction,
  project: OwnedProject,
  allow: Allow,
  before: Allow = {},
): Promise<Allow> {
  const { id: projectId, tenantId } = project;
  const added = (list: 'people' | 'tokens') => allow[list]?.filter((id) => !before[list]?.includes(id)) ?? [];
  await requireMembers(
    tx,
    tenantId,
    'allow.people',
    added('people').filter((id) => !isUnlisted(id)),
  );
  const tokens = await tx.token.findMany({
    where: {
      tenantId,
      id: { in: added('tokens') },
      revokedAt: null,
      OR: [{ projectId }, { projectId: null }],
    },
  });
  const unknown = added('tokens').find((id) => !tokens.some((token) => token.id === id));
  // Not repeated, since it may be the token itself.
  if (unknown !== undefined)
    throw invalid("allow.tokens: takes the ids of this project's tokens, and one is not.");
  return allow.groups ? { ...allow, groups: await groupsAsNamed(tx, tenantId, allow.groups) } : allow;
}

async function find(client: Transaction, { id: projectId }: OwnedProject, slug: string) {
  const server = await client.server.findUnique({ where: { projectId_slug: { projectId, slug } } });
  if (!server) throw noSuchServer(slug);
  return { ...server, policy: server.policy as Policy };
}

/** A policy belongs to its server, so deploys and rollbacks leave it alone. */
@Injectable()
export class Policies {
  constructor(
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
  ) {}

  async get(project: OwnedProject, slug: string): Promise<Policy> {
    return (await find(this.prisma, project, slug)).policy;
  }

  async set(by: Actor, project: OwnedProject, slug: string, given: Policy): Promise<Policy> {
    const server = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const { id, updatedAt, policy: before } = await find(tx, project, slug);
      const policy = {
        ...given,
        allow: given.allow && (await checked(tx, project, given.allow, before.allow)),
      };
      await tx.server.update({ where: { id }, data: { policy, updatedAt } });
      await audit(tx, by, project, {
        action: 'server.policy',
        target: `server:${slug}`,
        details: { before, policy },
      });
      return { id, slug, policy };
    });
    await this.live.announcePolicy(project, server);
    return server.policy;
  }
}

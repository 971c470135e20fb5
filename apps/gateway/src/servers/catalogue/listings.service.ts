import { Changes } from '@berth/cluster';
import type { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit } from '../../core/audit-log.ts';
import { PRISMA } from '../../core/dependencies.ts';
import { noSuchServer } from '../../core/not-found.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { type Actor, callerOf, isAllowed } from '../../core/principal.ts';
import { routeOf } from '../live-server.ts';
import { LiveServers } from '../live-servers.ts';
import { hasScopes } from '../who-may-use.ts';

/** What owners list, and what each person turns on. Neither gives or takes any access. */
@Injectable()
export class Listings {
  constructor(
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly changes: Changes,
  ) {}

  async listProject(by: Actor, project: OwnedProject, listed: boolean): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      await tx.project.update({ where: { id: project.id }, data: { listed } });
      await audit(tx, by, project, {
        action: 'project.listing',
        target: `project:${project.slug}`,
        details: { listed },
      });
    });
    await this.changes.announce(subject.servers(project.tenantId));
  }

  async listServer(by: Actor, project: OwnedProject, slug: string, listed: boolean | null): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      const server = await tx.server.findUnique({
        where: { projectId_slug: { projectId: project.id, slug } },
      });
      if (!server) throw noSuchServer(slug);
      await tx.server.update({ where: { id: server.id }, data: { listed, updatedAt: server.updatedAt } });
      await audit(tx, by, project, {
        action: 'server.listing',
        target: `server:${slug}`,
        details: { listed },
      });
    });
    await this.changes.announce(subject.servers(project.tenantId));
  }

  async choose(by: Actor, project: OwnedProject, slug: string, on: boolean | null): Promise<void> {
    const server = await this.live.at(routeOf(project, slug));
    const caller = callerOf(by, project);
    if (!server || !isAllowed(server.policy, caller) || !hasScopes(caller, server)) throw noSuchServer(slug);
    const key = { personId: by.id, serverId: server.id };
    if (on === null) await this.prisma.serverChoice.deleteMany({ where: key });
    else
      await this.prisma.serverChoice.upsert({
        where: { personId_serverId: key },
        create: { ...key, on },
        update: { on },
      });
    await this.changes.announce(subject.person(by.id));
  }
}

import { BerthError, conflict, type Rollback, type Server } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { audit } from '../core/audit-log.ts';
import { noSuchVersion } from '../core/errors.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import { lockTenant } from '../core/tenant-lock.ts';
import { LiveServers } from '../servers/live-servers.ts';
import { restrictionsInForce, widenings } from '../servers/restrictions.ts';
import { detailsOf, findWithLive, Servers, WITH_SUMMARY } from '../servers/servers.service.ts';

@Injectable()
export class Rollbacks {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly servers: Servers,
    private readonly live: LiveServers,
  ) {}

  async rollback(by: Actor, project: OwnedProject, slug: string, request: Rollback): Promise<Server> {
    const row = await this.prisma.$transaction(async (tx) => {
      // Deploys take the same lock, so the live version cannot change between the comparison and the switch.
      await lockTenant(tx, project.tenantId);
      const { server, live } = await findWithLive(tx, project, slug);
      const from = live.number;
      const target = await tx.version.findFirst({
        where: { serverId: server.id, number: request.version ?? { lt: from } },
        orderBy: { number: 'desc' },
      });
      if (!target && request.version === undefined) {
        throw conflict(`Version ${from} of "${slug}" is live, and there is none before it.`);
      }
      if (!target) throw noSuchVersion(slug, server.lastVersion);
      const { number } = target;
      const inForce = await restrictionsInForce(tx, live);
      const wider = widenings(inForce, detailsOf(target), target.members.length === 0);
      if (wider.length > 0 && !request.allow_wider_access) {
        throw new BerthError(
          'wider_access',
          `Nothing was rolled back, because version ${number} of "${slug}" would ${wider.join(', and ')}. If that is wanted, ask again with allow_wider_access (--allow-wider-access). Otherwise deploy its code again.`,
          { errors: wider.map((message) => ({ message })) },
        );
      }
      await audit(tx, by, project, {
        action: 'server.rollback',
        target: `server:${slug}`,
        details: { from, version: number, ...(wider.length > 0 && { wider_access: wider }) },
      });
      return tx.server.update({
        where: { id: server.id },
        data: { liveVersionId: target.id },
        include: WITH_SUMMARY,
      });
    });
    await this.live.announceChange(project, row);
    return await this.servers.present(project, row);
  }
}

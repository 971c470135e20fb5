import { Changes } from '@berth/cluster';
import type {
  ProjectListings,
  ServerListing,
  ServerListingChange,
  Settings,
  TenantRegistry,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit, inTenant } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { noSuchServer } from '../../core/errors.ts';
import { findServer, type OwnedProject } from '../../core/owned-project.ts';
import { type Actor, callerOf, isAllowed } from '../../core/principal.ts';
import { routeOf } from '../live-server.ts';
import { LiveServers } from '../live-servers.ts';
import { hasScopes } from '../who-may-use.ts';
import { ownDescription } from './descriptions.ts';

/** What owners list, and what each person turns on. Neither gives or takes any access. */
@Injectable()
export class Listings {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    private readonly changes: Changes,
  ) {}

  async ofProject(project: OwnedProject): Promise<ProjectListings> {
    const { listed, servers } = await this.prisma.project.findUniqueOrThrow({
      where: { id: project.id },
      select: {
        listed: true,
        servers: { select: { slug: true, listed: true, description: true }, orderBy: { slug: 'asc' } },
      },
    });
    const described = servers.map(async (row) => {
      const server = await this.live.at(routeOf(project, row.slug));
      return { ...row, own_description: server ? ownDescription(server) : null };
    });
    return { listed, servers: await Promise.all(described) };
  }

  async listProject(by: Actor, project: OwnedProject, listed: boolean): Promise<void> {
    await this.prisma.$transaction(async (tx) => {
      await tx.project.update({ where: { id: project.id }, data: { listed } });
      // Raw SQL, because Prisma would also set `updated_at`.
      await tx.$executeRaw`UPDATE servers SET listing_changed_at = ${new Date()} WHERE project_id = ${project.id} AND listed IS NULL`;
      await audit(tx, by, project, {
        action: 'project.listing',
        target: `project:${project.slug}`,
        details: { listed },
      });
    });
    await this.changes.announce(subject.servers(project.tenantId));
  }

  async listServer(
    by: Actor,
    project: OwnedProject,
    slug: string,
    change: ServerListingChange,
  ): Promise<ServerListing> {
    const listing = await this.prisma.$transaction(async (tx) => {
      const server = await findServer(tx, project, slug);
      await audit(tx, by, project, { action: 'server.listing', target: `server:${slug}`, details: change });
      return await tx.server.update({
        where: { id: server.id },
        data: { ...change, listingChangedAt: new Date(), updatedAt: server.updatedAt },
        select: { listed: true, description: true },
      });
    });
    await this.changes.announce(subject.servers(project.tenantId));
    return listing;
  }

  async registryOf(tenantId: string): Promise<TenantRegistry> {
    const { slug, publicRegistry } = await this.prisma.tenant.findUniqueOrThrow({ where: { id: tenantId } });
    return { public: publicRegistry, url: `${this.settings.publicUrl}/registry/${slug}` };
  }

  async openRegistry(by: Actor, tenantId: string, isPublic: boolean): Promise<TenantRegistry> {
    await this.prisma.$transaction(async (tx) => {
      const { slug } = await tx.tenant.update({
        where: { id: tenantId },
        data: { publicRegistry: isPublic },
      });
      await audit(tx, by, inTenant(tenantId), {
        action: 'tenant.registry',
        target: `tenant:${slug}`,
        details: { public: isPublic },
      });
    });
    return await this.registryOf(tenantId);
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

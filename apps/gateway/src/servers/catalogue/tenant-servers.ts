import { Changes, CoherentCache } from '@berth/cluster';
import { Slug } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { type LiveServer, routeOf } from '../live-server.ts';
import { LiveServers } from '../live-servers.ts';

export interface Directory {
  tenant: { id: string; slug: string; suspended: boolean };
  /** In order of project and slug. */
  entries: { server: LiveServer; isListed: boolean }[];
  dependsOn: string[];
}

const keyOf = (slug: string) => `directory:${slug}`;

/** All of a tenant's live servers, and which of them each person has turned on or off. */
@Injectable()
export class TenantServers {
  readonly #directories: CoherentCache<Directory>;
  readonly #choices: CoherentCache<ReadonlyMap<string, boolean>>;

  constructor(
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
    changes: Changes,
  ) {
    this.#directories = new CoherentCache<Directory>(
      changes,
      { max: 1000, dependsOn: ({ dependsOn }) => dependsOn },
      (key) => this.#load(key.slice(keyOf('').length)),
    );
    this.#choices = new CoherentCache<ReadonlyMap<string, boolean>>(
      changes,
      { max: 100_000 },
      async (key) => {
        const rows = await prisma.serverChoice.findMany({
          where: { personId: key.slice(subject.person('').length) },
        });
        return new Map(rows.map(({ serverId, on }) => [serverId, on]));
      },
    );
  }

  async of(tenantSlug: string): Promise<Directory | undefined> {
    return Slug.safeParse(tenantSlug).success ? await this.#directories.get(keyOf(tenantSlug)) : undefined;
  }

  /** By the server's id. */
  async choicesOf(personId: string): Promise<ReadonlyMap<string, boolean>> {
    return (await this.#choices.get(subject.person(personId))) ?? new Map();
  }

  async #load(slug: string): Promise<Directory | undefined> {
    const tenant = await this.prisma.tenant.findUnique({ where: { slug } });
    if (!tenant) return undefined;
    const rows = await this.prisma.server.findMany({
      where: { project: { tenantId: tenant.id } },
      select: { slug: true, listed: true, project: { select: { slug: true, listed: true } } },
      orderBy: [{ project: { slug: 'asc' } }, { slug: 'asc' }],
    });
    const entries: Directory['entries'] = [];
    for (const { project, ...row } of rows) {
      const server = await this.live.at(routeOf({ ...project, tenant }, row.slug));
      if (server) entries.push({ server, isListed: row.listed ?? project.listed });
    }
    const subjects = [
      subject.tenant(tenant.id),
      subject.servers(tenant.id),
      ...entries.flatMap(({ server }) => server.dependsOn),
    ];
    return {
      tenant: { id: tenant.id, slug, suspended: tenant.suspendedAt !== null },
      entries,
      dependsOn: [...new Set(subjects)],
    };
  }
}

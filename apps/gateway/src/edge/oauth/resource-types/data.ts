import type { PrismaClient } from '@berth/db';
import { type Principal, reachesProject } from '../../../core/principal.ts';
import type { Resource, ResourceType } from './resource-type.ts';

const DATA_PATH = /^\/data\/([a-z0-9]{1,16})$/;

/** A project's data API, to which a page signs its users in. */
export class DataResources implements ResourceType {
  readonly pattern = DATA_PATH;

  constructor(private readonly prisma: PrismaClient) {}

  nameOf(): string {
    return "A project's shared tables";
  }

  async metadata() {
    return { scopes: ['mcp'] };
  }

  async tenantAt(path: string) {
    return (await this.#projectAt(path))?.tenant ?? {};
  }

  async candidates(path: string, principal: Principal): Promise<Resource[]> {
    const project = await this.#projectAt(path);
    if (!project || !reachesProject(principal, project) || principal.server) return [];
    const { id, slug, tenantId, tenant } = project;
    return [
      {
        id: `data-${id}`,
        path,
        tenantId,
        tenantSlug: tenant.slug,
        serverId: null,
        suspended: tenant.suspendedAt !== null,
        required: ['mcp'],
        grantable: ['mcp'],
        place: project,
        target: `project:${slug}`,
      },
    ];
  }

  #projectAt(path: string) {
    return this.prisma.project.findUnique({
      where: { id: DATA_PATH.exec(path)?.[1] ?? '' },
      include: { tenant: true },
    });
  }
}

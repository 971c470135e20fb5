import type { PrismaClient } from '@berth/db';
import { type Principal, reachesProject, scopesIn } from '../../../core/principal.ts';
import type { Resource, ResourceType } from './resource-type.ts';
import { DATA_PATH, dataProjectAt } from '../../../core/paths.ts';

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
        held: scopesIn(principal, project),
        required: ['mcp'],
        grantable: ['mcp'],
        place: project,
        target: `project:${slug}`,
      },
    ];
  }

  #projectAt(path: string) {
    return this.prisma.project.findUnique({
      where: { id: dataProjectAt(path) ?? '' },
      include: { tenant: true },
    });
  }
}

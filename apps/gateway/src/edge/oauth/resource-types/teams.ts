import type { PrismaClient } from '@berth/db';
import { TEAM_PATH } from '../../../core/paths.ts';
import { holdsAnywhere, type Principal, reachesTenant } from '../../../core/principal.ts';
import type { Resource, ResourceType } from './resource-type.ts';

const slugIn = (path: string) => TEAM_PATH.exec(path)?.[1] ?? '';

export class TeamResources implements ResourceType {
  readonly pattern = TEAM_PATH;

  constructor(private readonly prisma: PrismaClient) {}

  nameOf(): string {
    return 'Your servers';
  }

  async metadata() {
    return { scopes: ['mcp'] };
  }

  async tenantAt(path: string) {
    const slug = slugIn(path);
    return { id: (await this.prisma.tenant.findUnique({ where: { slug } }))?.id, slug };
  }

  async candidates(path: string, principal: Principal): Promise<Resource[]> {
    const tenant = await this.prisma.tenant.findUnique({ where: { slug: slugIn(path) } });
    if (!tenant || !reachesTenant(principal, tenant.id) || principal.server) return [];
    const rights = principal.tenants.get(tenant.id);
    return [
      {
        id: `team-${tenant.id}`,
        path,
        tenantId: tenant.id,
        tenantSlug: tenant.slug,
        serverId: null,
        suspended: tenant.suspendedAt !== null,
        held: principal.isOperator || (rights && holdsAnywhere(rights, 'mcp')) ? ['mcp'] : [],
        required: ['mcp'],
        grantable: ['mcp'],
        place: { tenantId: tenant.id },
        target: `tenant:${tenant.slug}`,
      },
    ];
  }
}

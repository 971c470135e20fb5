import type { PrismaClient } from '@berth/db';
import { MANAGEMENT_SCOPES } from '../../../core/management-identity.ts';
import { MANAGEMENT_PATH } from '../../../core/paths.ts';
import { holdsAnywhere, type Principal } from '../../../core/principal.ts';
import { MOST_CHOICES, type Resource, type ResourceType } from './resource-type.ts';

/** The management server has one URL, and a grant for it is good in one tenant. */
export class ManagementResources implements ResourceType {
  readonly pattern = new RegExp(`^${MANAGEMENT_PATH}$`);

  constructor(private readonly prisma: PrismaClient) {}

  nameOf(): string {
    return "Berth's management server";
  }

  async metadata() {
    return { scopes: MANAGEMENT_SCOPES };
  }

  async tenantAt() {
    return {};
  }

  async candidates(path: string, principal: Principal): Promise<Resource[]> {
    if (principal.server) return [];
    const usable = [...principal.tenants]
      .filter(([, access]) => holdsAnywhere(access, 'read'))
      .map(([id]) => id);
    const tenants = await this.prisma.tenant.findMany({
      where: { id: principal.isOperator ? undefined : { in: usable } },
      orderBy: { slug: 'asc' },
      take: MOST_CHOICES,
    });
    return tenants.map(({ id, slug, suspendedAt }) => ({
      id: `management-${id}`,
      path,
      tenantId: id,
      tenantSlug: slug,
      serverId: null,
      suspended: suspendedAt !== null,
      held: MANAGEMENT_SCOPES.filter((scope) => {
        const access = principal.tenants.get(id);
        return principal.isOperator || (access && holdsAnywhere(access, scope));
      }),
      required: ['read'],
      grantable: MANAGEMENT_SCOPES,
      place: { tenantId: id },
      target: `tenant:${slug}`,
    }));
  }
}

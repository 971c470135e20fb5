import type { Tenant } from './tenant.ts';

export const asOperator = (tenant: Tenant, method: string, path: string, body?: object) =>
  tenant.api(
    method,
    path.startsWith('/v1') ? path : `/v1/tenants/${tenant.id}${path}`,
    body,
    tenant.site.adminToken,
  );

/** Resolves to its id. */
export const newGroup = async (tenant: Tenant, name: string, more: object = {}): Promise<string> =>
  (await asOperator(tenant, 'POST', '/groups', { name, ...more })).body.id;

export const giveRole = (tenant: Tenant, id: string, role: string, projectId = tenant.projectId) =>
  asOperator(tenant, 'PUT', `/v1/projects/${projectId}/roles/${id}`, { role });

export const setPolicy = (tenant: Tenant, policy: object, slug = 'app') =>
  tenant.api('PUT', `/servers/${slug}/policy`, policy);

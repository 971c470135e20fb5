import { Api, ProjectApi } from '../api/client.ts';
import type { ClientOptions, TenantOptions } from '../options.ts';
import { AccessibleProjects } from './accessible-projects.ts';

/** The project that a client command acts on. */
export async function openProject(options: ClientOptions): Promise<ProjectApi> {
  const accessible = await AccessibleProjects.load();
  return new ProjectApi(accessible.api, accessible.project(options.project));
}

/** The same for a tenant. */
export async function openTenant(options: TenantOptions) {
  const accessible = await AccessibleProjects.load();
  const tenant = accessible.tenant(options.tenant);
  return { api: new Api(accessible.api.url, accessible.api.token, { tid: tenant.id }), tenant };
}

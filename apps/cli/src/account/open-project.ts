import { Api, ProjectApi } from '../api/client.ts';
import type { ClientOptions, TenantOptions } from '../options.ts';
import { Reach } from './reach.ts';

/** The project that a client command acts on. */
export async function openProject(options: ClientOptions): Promise<ProjectApi> {
  const reach = await Reach.load();
  return new ProjectApi(reach.api, reach.project(options.project));
}

/** The same for a tenant. */
export async function openTenant(options: TenantOptions) {
  const reach = await Reach.load();
  const tenant = reach.tenant(options.tenant);
  return { api: new Api(reach.api.url, reach.api.token, { tid: tenant.id }), tenant };
}

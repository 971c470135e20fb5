import type { Project } from '@berth/contracts';
import { Outlet, useOutletContext, useParams } from 'react-router';
import { NotFound } from '../display/error-pages.tsx';
import { Loaded } from '../display/query-states.tsx';
import { Needs } from './access-denied.tsx';
import { useAllProjects } from './current-project.ts';
import { useSession } from './session.tsx';

type OpenTenant = Project['tenant'] & { projects: Project[] };

/** The tenant in the URL, for the views inside `TenantScope`. */
export function useTenant() {
  const tenant = useOutletContext<OpenTenant>();
  const { api, me } = useSession();
  return { ...tenant, me, api: api.within({ tid: tenant.id }) };
}

/** A tenant always has a project, so the list of projects also names the tenants. */
export function TenantScope() {
  const { tenantId } = useParams();
  return (
    <Loaded what="the tenant" query={useAllProjects()}>
      {(all) => {
        const projects = all.filter(({ tenant }) => tenant.id === tenantId);
        const tenant = projects[0]?.tenant;
        if (!tenant)
          return <NotFound title="No such tenant">It does not exist, or you have no access to it.</NotFound>;
        return (
          <Needs right="read" tenant={tenant}>
            <Outlet key={tenant.id} context={{ ...tenant, projects } satisfies OpenTenant} />
          </Needs>
        );
      }}
    </Loaded>
  );
}

export function OwnersOnly() {
  const tenant = useTenant();
  return (
    <Needs right="owner" tenant={tenant}>
      <Outlet context={tenant} />
    </Needs>
  );
}

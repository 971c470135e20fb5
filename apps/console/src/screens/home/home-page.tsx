import { useQuery } from '@tanstack/react-query';
import { Navigate } from 'react-router';
import { paths, projectPaths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { Suspended } from '../../session/access-denied.tsx';
import { lastOrFirst, useLastProjectId } from '../../session/current-project.ts';
import { isOperator, may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { NoTenant } from './no-tenant.tsx';

/** Leads to the most useful view that is open to whoever is here. */
export function HomePage() {
  const { api, me } = useSession();
  const [lastId] = useLastProjectId();
  // Never from the cache: the list may have changed since, and the choice is made once.
  const query = useQuery({
    queryKey: ['home', me.memberships],
    queryFn: () => api.list('GET /v1/projects'),
    gcTime: 0,
  });
  return (
    <Loaded what="your projects" query={query}>
      {(projects) => {
        const readable = projects.filter(({ id, tenant }) => may(me, 'read', tenant.id, id));
        const project = lastOrFirst(readable, lastId);
        if (project) return <Navigate to={projectPaths(project.id).traces} replace />;
        if (isOperator(me)) return <Navigate to={paths.tenants} replace />;
        if (me.memberships.some(({ suspended }) => !suspended))
          return <Navigate to={paths.servers} replace />;
        return me.memberships[0] ? <Suspended slug={me.memberships[0].tenant.slug} /> : <NoTenant />;
      }}
    </Loaded>
  );
}

import type { Project } from '@berth/contracts';
import { useEffect } from 'react';
import { Outlet, useOutletContext, useParams } from 'react-router';
import { hasCode, hasStatus } from '../api/errors.ts';
import { NotFound } from '../display/error-pages.tsx';
import { projectPaths } from '../display/paths.ts';
import { Loaded } from '../display/query-states.tsx';
import { Needs, Suspended } from './access-denied.tsx';
import { useLastProjectId, useProjectQuery } from './current-project.ts';
import { managesWholeTenant, may, type Right } from './rights.ts';
import { useSession } from './session.tsx';

/** The project in the URL, for the views inside `ProjectScope`. */
export function useProject() {
  const { api, me } = useSession();
  const project = useOutletContext<Project>();
  return {
    ...project,
    me,
    api: api.within({ pid: project.id, tid: project.tenant.id }),
    paths: projectPaths(project.id),
    may: (right: Right) => may(me, right, project.tenant.id, project.id),
    managesTenant: managesWholeTenant(me, project.tenant.id),
  };
}

export function ProjectScope() {
  const { projectId = '' } = useParams();
  const query = useProjectQuery(projectId);
  const [, setLastId] = useLastProjectId();
  useEffect(() => setLastId(projectId), [projectId, setLastId]);

  if (hasStatus(query.error, 404))
    return <NotFound title="No such project">It does not exist, or you have no access to it.</NotFound>;
  if (hasCode(query.error, 'tenant_suspended')) return <Suspended />;
  return (
    <Loaded what="the project" query={query}>
      {(project) => (
        <Needs right="read" tenant={project.tenant} projectId={project.id}>
          <Outlet key={project.id} context={project} />
        </Needs>
      )}
    </Loaded>
  );
}

export function ProjectNeeds({ right }: { right: Right }) {
  const project = useOutletContext<Project>();
  return (
    <Needs right={right} tenant={project.tenant} projectId={project.id}>
      <Outlet context={project} />
    </Needs>
  );
}

import type { Project } from '@berth/contracts';
import { useQuery } from '@tanstack/react-query';
import { Outlet, useOutletContext, useParams } from 'react-router';
import { hasStatus } from '../api/http.ts';
import { LoadFailed, Loading } from '../display/query-states.tsx';
import { useSession } from '../session/session.tsx';
import { NotFound } from '../shell/dead-ends.tsx';

/** The project in the URL, for the views inside `ProjectScope`. */
export const useProject = () => useOutletContext<Project>();

export function useProjectQuery(id: string) {
  const { api } = useSession();
  return useQuery({ queryKey: ['projects', id], queryFn: () => api.project(id), staleTime: Infinity });
}

export function ProjectScope() {
  const { projectId = '' } = useParams();
  const { data: project, error, refetch } = useProjectQuery(projectId);
  if (project) return <Outlet key={project.id} context={project} />;
  if (hasStatus(error, 404)) {
    return <NotFound title="No such project">It does not exist, or your token does not reach it.</NotFound>;
  }
  return error ? (
    <LoadFailed what="the project" error={error} retry={refetch} />
  ) : (
    <Loading label="Loading the project" />
  );
}

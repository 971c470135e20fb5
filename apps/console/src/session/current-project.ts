import type { Project } from '@berth/contracts';
import { useParams } from 'react-router';
import { useSession } from './session.tsx';
import { useStored } from './use-stored.ts';

export const useAllProjects = (enabled = true) =>
  useSession().api.useList('GET /v1/projects', {}, { enabled });

export const useProjectQuery = (pid: string) =>
  useSession().api.useQuery('GET /v1/projects/:pid', { pid }, { staleTime: Infinity, enabled: pid !== '' });

export const useLastProjectId = () => useStored('last-project', '');

export const lastOrFirst = (projects: Project[], lastId: string) =>
  projects.find(({ id }) => id === lastId) ?? projects[0];

/** The project in the URL. On a tenant's page, the one of its projects to return to. */
export function useCurrentProject(): Project | undefined {
  const { projectId = '', tenantId } = useParams();
  const [lastId] = useLastProjectId();
  const { data: named } = useProjectQuery(projectId);
  const { data: all = [] } = useAllProjects(tenantId !== undefined);
  const ofTenant = all.filter(({ tenant }) => tenant.id === tenantId);
  return named ?? lastOrFirst(ofTenant, lastId);
}

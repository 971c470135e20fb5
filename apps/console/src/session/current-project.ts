import type { Project } from '@berth/contracts';
import { useLocalStorage } from '@mantine/hooks';
import { useParams } from 'react-router';
import { storageKey } from '../api/public-path.ts';
import { useSession } from './session.tsx';

export const useAllProjects = (enabled = true) =>
  useSession().api.useList('GET /v1/projects', {}, { enabled });

export const useProjectQuery = (pid: string) =>
  useSession().api.useQuery('GET /v1/projects/:pid', { pid }, { staleTime: Infinity, enabled: pid !== '' });

export const useLastProjectId = () =>
  useLocalStorage({ key: storageKey('last-project'), defaultValue: '', getInitialValueInEffect: false });

export const lastOrFirst = (projects: Project[], lastId: string) =>
  projects.find(({ id }) => id === lastId) ?? projects[0];

/** The project in the URL. On a tenant's page, the one of its projects to return to. */
export function useCurrentProject(): Project | undefined {
  const { projectId = '', tenantId } = useParams();
  const [lastId] = useLastProjectId();
  const { data: named } = useProjectQuery(projectId);
  const { data: all = [] } = useAllProjects(tenantId !== undefined);
  return (
    named ??
    lastOrFirst(
      all.filter(({ tenant }) => tenant.id === tenantId),
      lastId,
    )
  );
}

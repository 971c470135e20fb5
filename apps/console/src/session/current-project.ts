import type { Project } from '@berth/contracts';
import { useLocalStorage } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { useSession } from './session.tsx';

export function useAllProjects(enabled = true) {
  const { api } = useSession();
  return useQuery({ queryKey: ['all-projects'], queryFn: () => api.list('GET /v1/projects'), enabled });
}

export function useProjectQuery(id: string) {
  const { api } = useSession();
  return useQuery({
    queryKey: ['projects', id],
    queryFn: () => api.send('GET /v1/projects/:pid', { pid: id }),
    staleTime: Infinity,
    enabled: id !== '',
  });
}

export const useLastProjectId = () =>
  useLocalStorage({ key: 'berth-last-project', defaultValue: '', getInitialValueInEffect: false });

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

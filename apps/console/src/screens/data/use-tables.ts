import { useQuery } from '@tanstack/react-query';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';

export function useTables() {
  const { api } = useSession();
  const { id } = useProject();
  return useQuery({
    queryKey: ['projects', id, 'tables'],
    queryFn: () => api.list('GET /v1/projects/:pid/tables', { pid: id }),
  });
}

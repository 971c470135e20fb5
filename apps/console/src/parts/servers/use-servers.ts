import { useQuery } from '@tanstack/react-query';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';

export function useServers({ pollMs }: { pollMs?: number } = {}) {
  const { api } = useSession();
  const { id } = useProject();
  return useQuery({
    queryKey: ['projects', id, 'servers'],
    queryFn: () => api.list('GET /v1/projects/:pid/servers', { pid: id }),
    refetchInterval: pollMs,
  });
}

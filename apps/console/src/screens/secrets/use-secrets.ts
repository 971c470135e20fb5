import { useQuery } from '@tanstack/react-query';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';

/** The project's own secrets, and the shared ones that it does not override. */
export function useSecrets() {
  const { api } = useSession();
  const { id } = useProject();
  return useQuery({
    queryKey: ['projects', id, 'secrets'],
    queryFn: () => api.list('GET /v1/projects/:pid/secrets', { pid: id }),
  });
}

/** Every shared secret, with the projects that it is limited to. A token of one project may not ask. */
export function useSharedSecrets() {
  const { api, me } = useSession();
  const { id } = useProject().tenant;
  return useQuery({
    queryKey: ['tenants', id, 'secrets'],
    queryFn: async () => (me.project_id ? [] : await api.list('GET /v1/tenants/:tid/secrets', { tid: id })),
  });
}

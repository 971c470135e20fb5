import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';

function useServerQuery<T>(
  slug: string,
  part: unknown[],
  load: (projectId: string) => Promise<T>,
  options = {},
) {
  const { id } = useProject();
  return useQuery({
    queryKey: ['projects', id, 'servers', slug, ...part],
    queryFn: () => load(id),
    ...options,
  });
}

export function useServer(slug: string) {
  const { api } = useSession();
  return useServerQuery(slug, [], (id) => api.send('GET /v1/projects/:pid/servers/:slug', { pid: id, slug }));
}

/** Newest first. Naming the live one reads them again after someone else's deploy. */
export function useVersions(slug: string, live?: number) {
  const { api } = useSession();
  const load = async (id: string) =>
    (await api.list('GET /v1/projects/:pid/servers/:slug/versions', { pid: id, slug })).toSorted(
      (a, b) => b.version - a.version,
    );
  return useServerQuery(slug, ['versions', live], load, { placeholderData: keepPreviousData });
}

/** The last one stays while another loads, so that a form made from it keeps what was typed. */
export function useVersion(slug: string, version: number) {
  const { api } = useSession();
  const load = (id: string) =>
    api.send('GET /v1/projects/:pid/servers/:slug/versions/:version', { pid: id, slug, version });
  return useServerQuery(slug, ['version', version], load, { placeholderData: keepPreviousData });
}

export function useSource(slug: string, version: number) {
  const { api } = useSession();
  const load = (id: string) =>
    api.send('GET /v1/projects/:pid/servers/:slug/versions/:version/source', { pid: id, slug, version });
  return useServerQuery(slug, ['source', version], load, { staleTime: Infinity });
}

export function useRemoteStatus(slug: string, live: number) {
  const { api } = useSession();
  return useServerQuery(slug, ['remote', live], (id) =>
    api.send('GET /v1/projects/:pid/servers/:slug/remote', { pid: id, slug }),
  );
}

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useProject } from '../../session/project-scope.tsx';

export const useServers = ({ pollMs }: { pollMs?: number } = {}) =>
  useProject().api.useList('GET /v1/projects/:pid/servers', {}, { refetchInterval: pollMs });

export const useServer = (slug: string) =>
  useProject().api.useQuery('GET /v1/projects/:pid/servers/:slug', { slug });

/** Newest first. Naming the live one reads them again after someone else's deploy. */
export function useVersions(slug: string, live?: number) {
  const { api, id } = useProject();
  return useQuery({
    queryKey: ['versions', id, slug, live],
    queryFn: () => api.list('GET /v1/projects/:pid/servers/:slug/versions', { slug }),
    placeholderData: keepPreviousData,
  });
}

/** The last one stays while another loads, so that a form made from it keeps what was typed. */
export const useVersion = (slug: string, version: number) =>
  useProject().api.useQuery(
    'GET /v1/projects/:pid/servers/:slug/versions/:version',
    { slug, version },
    { placeholderData: keepPreviousData },
  );

export const useSource = (slug: string, version: number) =>
  useProject().api.useQuery(
    'GET /v1/projects/:pid/servers/:slug/versions/:version/source',
    { slug, version },
    { staleTime: Infinity },
  );

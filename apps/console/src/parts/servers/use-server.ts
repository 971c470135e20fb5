import type { Policy, Server } from '@berth/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import type { Options } from '../../api/client.ts';
import { useProject } from '../../session/project-scope.tsx';

export const useServers = (pollMs?: number) =>
  useProject().api.useList('GET /v1/projects/:pid/servers', {}, { refetchInterval: pollMs });

export const useServer = (slug: string, pollMs?: number) =>
  useProject().api.useQuery('GET /v1/projects/:pid/servers/:slug', { slug }, { refetchInterval: pollMs });

/** Changes whenever what the server offers may have: by a deploy, its own or a member's, or by reuse of its slug. */
export const editionOf = ({ revision, members = [] }: Server) =>
  [revision, ...members.map((member) => member.revision)].join();

/** Newest first. With an `edition`, they are read again after someone else's deploy. */
export const useVersions = (slug: string, edition?: string) =>
  useProject().api.useList(
    'GET /v1/projects/:pid/servers/:slug/versions',
    { slug },
    { edition, placeholderData: keepPreviousData },
  );

/** The last one stays while another loads, so that a form made from it keeps what was typed. */
export const useVersion = (slug: string, version: number, edition?: string) =>
  useProject().api.useQuery(
    'GET /v1/projects/:pid/servers/:slug/versions/:version',
    { slug, version },
    { edition, placeholderData: keepPreviousData },
  );

export const usePolicy = (slug: string, options?: Options<Policy>) =>
  useProject().api.useQuery('GET /v1/projects/:pid/servers/:slug/policy', { slug }, options);

/** Only someone who manages the project may ask. */
export function useAccess(slug: string) {
  const { api, may } = useProject();
  return api.useQuery('GET /v1/projects/:pid/servers/:slug/access', { slug }, { enabled: may('manage') });
}

export const useSource = (slug: string, version: number) =>
  useProject().api.useQuery('GET /v1/projects/:pid/servers/:slug/versions/:version/source', {
    slug,
    version,
  });

/** Of one server, or of them all. */
export const useToolNames = (slug: string | undefined) =>
  (useServers().data ?? [])
    .filter((server) => server.slug === (slug ?? server.slug))
    .flatMap(({ tools }) => tools);

import type { Settings } from '@berth/contracts';

const LABEL = /^proj-([a-z0-9]{1,16})-fn-([a-z0-9-]{1,32})$/;
const PATH = /^\/fn\/([a-z0-9]{1,16})\/([a-z0-9-]{1,32})(?=$|[/?])/;

export interface FunctionName {
  projectId: string;
  slug: string;
}

/** A request's destination. `path` is below the function's own root, and has the query. */
export interface FunctionAddress extends FunctionName {
  path: string;
  /** The request came through the console's origin, and not through the function's own host. */
  byPath: boolean;
}

type UrlSettings = Pick<Settings, 'publicUrl' | 'functionsDomain'>;

export function urlsOf({ projectId, slug }: FunctionName, { publicUrl, functionsDomain }: UrlSettings) {
  const { protocol, port } = new URL(publicUrl);
  return {
    url: `${protocol}//proj-${projectId}-fn-${slug}.${functionsDomain}${port && `:${port}`}`,
    path_url: `${publicUrl}/fn/${projectId}/${slug}`,
  };
}

/** Runs for every request. On a function's host, every path belongs to that function. */
export function addressOf(
  host: string,
  target: string,
  { functionsDomain }: UrlSettings,
): FunctionAddress | undefined {
  if (/^proj-/i.test(host)) {
    const [, label = '', domain] = /^([^.]+)\.(.+?)\.?(?::\d+)?$/.exec(host.toLowerCase()) ?? [];
    const [, projectId, slug] = (domain === functionsDomain && LABEL.exec(label)) || [];
    if (projectId && slug)
      return { projectId, slug, path: target.startsWith('/') ? target : '/', byPath: false };
  }
  const [prefix = '', projectId, slug] = (target.startsWith('/fn/') && PATH.exec(target)) || [];
  if (!projectId || !slug) return undefined;
  return { projectId, slug, path: target.slice(prefix.length).replace(/^(?!\/)/, '/'), byPath: true };
}

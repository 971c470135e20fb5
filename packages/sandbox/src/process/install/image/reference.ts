import type { PackageSource } from '@berth/contracts';

const DOCKER_HUB = 'registry-1.docker.io';

export interface ImageReference {
  /** As it was written, without a tag or digest. */
  name: string;
  host: string;
  repository: string;
  tag: string | undefined;
  digest: string | undefined;
}

/** As `docker pull` reads it: the first part is a registry only if it looks like a host. */
export function parseReference({
  name: given,
  version,
}: Pick<PackageSource, 'name' | 'version'>): ImageReference {
  const [, name = given, ownTag, ownDigest] =
    /^(.*?)(?::([\w][\w.-]*))?(?:@(sha256:\w+))?$/.exec(given) ?? [];
  const [first = '', ...rest] = name.split('/');
  const hasHost = rest.length > 0 && (/[.:]/.test(first) || first === 'localhost');
  const isHub = !hasHost || ['docker.io', 'index.docker.io'].includes(first);
  const path = hasHost ? rest.join('/') : name;
  const isDigest = version?.startsWith('sha256:');
  return {
    name,
    host: isHub ? DOCKER_HUB : first,
    repository: isHub && !path.includes('/') ? `library/${path}` : path,
    tag: isDigest ? ownTag : (version ?? ownTag),
    digest: isDigest ? version : version === undefined ? ownDigest : undefined,
  };
}

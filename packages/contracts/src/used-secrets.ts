import type { ServerSettings } from './api/servers.ts';

type Using = Pick<ServerSettings, 'env' | 'config_files' | 'remote' | 'openapi' | 'package'>;

/** The secrets that a version names, anywhere in its settings. */
export function secretsOf({ env, config_files, remote, openapi, package: source }: Using): string[] {
  const maps = [env, config_files, remote?.headers, remote?.query, openapi?.credentials];
  const given = [...maps.flatMap((map) => Object.values<string | object>(map ?? {})), source?.credentials];
  return [
    ...new Set([
      ...given.flatMap((each) => (typeof each === 'object' && 'secret' in each ? String(each.secret) : [])),
      ...Object.values(openapi?.credentials ?? {}).filter((each) => typeof each === 'string'),
    ]),
  ];
}

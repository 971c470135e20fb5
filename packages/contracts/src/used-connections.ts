import type { ServerSettings } from './api/servers.ts';

type Using = Pick<ServerSettings, 'env' | 'config_files' | 'remote' | 'openapi'>;

/** The connections that a version names, anywhere in its settings. */
export function connectionsOf({ env, config_files, remote, openapi }: Using): string[] {
  const given = [env, config_files, remote?.headers, remote?.query, openapi?.credentials].flatMap((map) =>
    Object.values<string | object>(map ?? {}),
  );
  return [
    ...new Set(
      given.flatMap((each) =>
        typeof each === 'object' && 'connection' in each ? String(each.connection) : [],
      ),
    ),
  ];
}

/** Whether its requests say who is calling. As with a connection, each caller then has their own sandbox. */
export const signsCaller = ({
  send_identity,
  remote,
  openapi,
}: Using & Pick<ServerSettings, 'send_identity'>) =>
  send_identity === true && (remote ?? openapi) !== undefined;

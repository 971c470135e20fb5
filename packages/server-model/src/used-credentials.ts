import type { Access, ServerSettings } from '@berth/contracts';
import { objectOf } from '@berth/exact-json';

type Settings = Pick<
  ServerSettings,
  'env' | 'config_files' | 'remote' | 'openapi' | 'package' | 'send_identity'
>;

/** The names in every `{ secret }` or `{ connection }` of a version's settings. */
function namesOf(kind: 'secret' | 'connection', settings: Settings): string[] {
  const { env, config_files, remote, openapi } = settings;
  return [env, config_files, remote?.headers, remote?.query, openapi?.credentials]
    .flatMap((map) => Object.values<unknown>(map ?? {}))
    .concat(settings.package?.credentials)
    .map((value) => objectOf(value)[kind])
    .filter((name) => typeof name === 'string');
}

export function secretsOf(settings: Settings): string[] {
  // An OpenAPI credential may be a secret's name alone.
  const named = Object.values(settings.openapi?.credentials ?? {}).filter((each) => typeof each === 'string');
  return [...new Set([...namesOf('secret', settings), ...named])];
}

export const connectionsOf = (settings: Settings) => [...new Set(namesOf('connection', settings))];

/** Whether its requests say who is calling. As with a connection, each caller then has their own sandbox. */
export const signsCaller = ({ send_identity, remote, openapi }: Settings) =>
  send_identity === true && (remote ?? openapi) !== undefined;

export const accessOf = (settings: Access & Settings): Access => ({
  outbound_hosts: settings.outbound_hosts,
  env: settings.env,
  config_files: settings.config_files,
  package: settings.package,
  connections: connectionsOf(settings),
  send_identity: settings.send_identity,
  signsCaller: signsCaller(settings),
});

import {
  BerthError,
  type DeployServer,
  invalid,
  type RuntimeName,
  type ServerSettings,
} from '@berth/contracts';
import { connectionsOf, signsCaller } from '@berth/server-model';
import type { Kind } from '../kinds/kind.ts';

const FOR_PROCESSES = ['command', 'args', 'binary_files', 'config_files'] as const;

/** The runtime that a version stores: none for an isolate that nobody asked for. Throws for a setting that would have no effect. */
export function runtimeOf(kind: Kind, request: DeployServer): RuntimeName | undefined {
  const runtime = kind.runtimeFor?.(request);
  if (!runtime && request.entry !== undefined)
    throw invalid(`entry: is for code, and not for \`${kind.field}\`.`);
  const unused = [
    ...(runtime ? [] : (['runtime', 'env'] as const)),
    ...(runtime === 'process' ? [] : FOR_PROCESSES),
  ];
  const field = unused.find((name) => request[name] !== undefined);
  if (field)
    throw invalid(
      `${field}: is for ${runtime ? 'a process. Set `runtime` to "process", or leave it out' : `code and packages, and not for \`${kind.field}\``}.`,
    );
  const twice = Object.keys(request.env ?? {}).find((name) => Object.hasOwn(request.vars, name));
  if (twice) throw invalid(`env.${twice}: is in \`vars\` too. Keep one.`);
  return runtime === 'process' ? runtime : request.runtime;
}

/** Which credential goes out must not rest on anything that a server's code says, so each caller has their own sandbox. */
export function withPerCallerState(request: DeployServer): DeployServer {
  const [connection] = connectionsOf(request);
  if (connection === undefined && !signsCaller(request)) return request;
  if ((request.state ?? 'per_caller') !== 'per_caller')
    throw invalid(
      `state: a server that ${connection ? `uses the connection "${connection}"` : 'sends identities'} runs once for each caller. Leave it out.`,
    );
  return { ...request, state: 'per_caller' };
}

/** Without `env`, code gets all of its project's secrets, so every caller could come to act under one shared key. */
export function refuseForgottenConnection(
  kind: Kind,
  request: DeployServer,
  live: ServerSettings | undefined,
): void {
  if (request.env || !kind.runtimeFor) return;
  for (const [variable, source] of Object.entries(live?.env ?? {}))
    if ('connection' in source)
      throw new BerthError(
        'wider_access',
        `"${request.slug}" uses each caller's own account, and this deploy has no \`env\`. To keep that, add --connection ${variable}=${source.connection}. To end it, give \`env\` without it, or \`{}\`.`,
      );
}

/** Settings as a file states them: without what is a default, or what the platform fills in. Export and comparison share this. */
import {
  type Connection,
  type FunctionSettings,
  type Policy,
  type Remote,
  type Secret,
  ServerSettings,
} from '@berth/contracts';
import { variableOf } from '@berth/importer';
import { connectionsOf, signsCaller } from '@berth/server-model';
import { defined, unlessEmpty } from './differences.ts';
import type { FileConnection, FileSecret } from './project-file.ts';

const DEFAULTS = ServerSettings.parse({});

function statedRemote(slug: string, remote: Remote, isOAuth: (connection: string) => boolean): Remote {
  const headers = Object.entries(remote.headers ?? {}).flatMap(([name, source]) => {
    if (name.toLowerCase() !== 'authorization' || !('connection' in source)) return [[name, source] as const];
    if (remote.oauth && source.connection === slug && (source.scheme ?? 'Bearer') === 'Bearer') return [];
    return [[name, isOAuth(source.connection) ? { scheme: 'Bearer', ...source } : source] as const];
  });
  return {
    ...remote,
    headers: unlessEmpty(Object.fromEntries(headers)),
    query: unlessEmpty(remote.query),
    oauth: remote.oauth || undefined,
  };
}

export function statedSettings(
  slug: string,
  settings: Partial<ServerSettings>,
  isOAuth: (connection: string) => boolean,
): Partial<ServerSettings> {
  const { package: source, remote, compose, openapi, state, runtime, env, ...others } = settings;
  const unlessDefault = <Key extends 'auth' | 'handoff' | 'handoff_after_ms'>(key: Key) =>
    settings[key] === DEFAULTS[key] ? undefined : settings[key];
  const isAlwaysPerCaller =
    remote?.oauth === true || connectionsOf(settings).length > 0 || signsCaller(settings);
  return defined({
    package: source && { ...source, args: unlessEmpty(source.args) },
    remote: remote && statedRemote(slug, remote, isOAuth),
    compose,
    openapi,
    runtime: source && runtime === 'process' ? undefined : runtime,
    // For code, an empty one means no secrets, and none means all.
    env: source ? unlessEmpty(env) : env,
    ...others,
    state: isAlwaysPerCaller && state === 'per_caller' ? undefined : state,
    args: unlessEmpty(settings.args),
    scopes: unlessEmpty(settings.scopes),
    limits: unlessEmpty(settings.limits),
    rate_limit: unlessEmpty(settings.rate_limit),
    long_running: unlessEmpty(settings.long_running),
    send_identity: settings.send_identity || undefined,
    auth: unlessDefault('auth'),
    handoff: unlessDefault('handoff'),
    handoff_after_ms: unlessDefault('handoff_after_ms'),
  });
}

export const statedPolicy = ({ direct, tools, rules, filters, ...others }: Policy): Policy =>
  defined({
    ...others,
    direct: direct === false ? false : undefined,
    tools: unlessEmpty(tools),
    rules: unlessEmpty(rules),
    filters: unlessEmpty(filters),
  });

export const statedFunction = (source: FunctionSettings & { code: string; vars: Record<string, string> }) =>
  defined({
    vars: unlessEmpty(source.vars),
    limits: unlessEmpty(source.limits),
    rate_limit: unlessEmpty(source.rate_limit),
    outbound_hosts: source.outbound_hosts,
    code: source.code,
  });

type Sealed = Partial<Pick<Connection, 'header' | 'parameter'>> & { hosts?: string[] | null };

export const statedSealing = ({ hosts, header, parameter }: Sealed) =>
  defined({
    hosts: hosts ? [...new Set(hosts)].sort() : undefined,
    header: header === 'authorization' && !parameter ? undefined : (header ?? undefined),
    parameter: parameter ?? undefined,
  });

/** A shared secret's sealing is not the project's to state. */
export const statedSecret = (secret: Secret): FileSecret =>
  secret.source === 'shared' ? {} : defined({ ...statedSealing(secret), note: secret.note ?? undefined });

export function statedConnection(connection: Connection): FileConnection {
  const { name, oauth, has_client_secret, hosts } = connection;
  const shared = {
    ...statedSealing(connection),
    hosts: hosts.toSorted(),
    help: connection.help ?? undefined,
  };
  if (!oauth) return defined({ type: 'key', ...shared });
  const { mcp_url, preset, scopes, parameters } = oauth;
  // A client that Berth has registered is good for one project's redirect URI only.
  if (mcp_url && !preset) return defined({ type: 'oauth', mcp_url, scopes, parameters, ...shared });
  const client_secret = has_client_secret
    ? { from_env: `${variableOf(name).replace(/^\d/, '_$&')}_CLIENT_SECRET` }
    : undefined;
  return defined({ type: 'oauth', ...oauth, client_secret, ...shared });
}

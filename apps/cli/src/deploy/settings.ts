import { type RuntimeName, type SecretVariables, type ServerState, Slug } from '@berth/contracts';
import { VAR_NAME } from '@berth/ui-shared/env-file';
import { toSlug } from '@berth/ui-shared/slug';
import { CliError } from '../errors.ts';
import type { BerthJson } from '../project/berth-json.ts';
import { splitScopes } from '../tokens/tokens.ts';

export interface CodeOptions {
  slug?: string;
  var?: string[];
  cpuMs?: number;
  outboundHost?: string[];
  anyHost?: boolean;
}

export interface ServerOptions extends CodeOptions {
  entry?: string;
  args?: string[];
  runtime?: RuntimeName;
  command?: string;
  secret?: string[];
  connection?: string[];
  sendIdentity?: boolean;
  scope?: string[];
  state?: ServerState;
  public?: boolean;
  longRunning?: string[];
  /** False lifts it. */
  rateLimit?: number | false;
}

/** Errors repeat nothing that could be a value. */
export function parseVars(flags: string[], env: Record<string, string | undefined>): Record<string, string> {
  const entries = flags.map((flag, index) => {
    const [, name = '', given] = /^([^=]*)(?:=(.*))?$/s.exec(flag) ?? [];
    const value = given ?? (Object.hasOwn(env, name) ? env[name] : undefined);
    if (VAR_NAME.test(name) && value !== undefined) return [name, value] as const;
    throw new CliError(
      /^[A-Z_]+$/.test(flag)
        ? `--var ${flag} has no value, and the environment has no ${flag}. Write --var ${flag}=value.`
        : `--var number ${index + 1} must be NAME=value, where NAME is letters, digits and _, with no digit first.`,
    );
  });
  return Object.fromEntries(entries);
}

/** Errors repeat nothing, since what was typed may be a key. */
function parseSecrets(flags: string[]): SecretVariables {
  const entries = flags.map((flag) => {
    const [, name = '', secret = name] = /^(\w+)(?:=(\w+))?$/.exec(flag) ?? [];
    if (VAR_NAME.test(name) && VAR_NAME.test(secret) && !/^(?=.*[a-z])(?=.*\d)\w{24,}$/.test(secret))
      return [name, { secret }] as const;
    throw new CliError(
      "--secret takes a secret's name, or VARIABLE=SECRET_NAME, and never a value. Store the value first: berth secrets set NAME",
    );
  });
  return Object.fromEntries(entries);
}

/** By the variable, header or scheme that each is for. */
export function parseConnections(
  flags: string[] = [],
): Record<string, { connection: string; scheme?: string }> {
  const entries = flags.map((flag) => {
    const [, where, scheme, connection] = /^([^=]+)=(?:([A-Za-z]+) )?([a-z\d-]{1,63})$/.exec(flag) ?? [];
    if (where && connection) return [where, { connection, ...(scheme && { scheme }) }] as const;
    throw new CliError(
      "--connection takes a variable and a connection's name, as in GITHUB_TOKEN=github, and never a key.",
    );
  });
  return Object.fromEntries(entries);
}

export function checkedSlug(slug: string): string {
  const problem = Slug.safeParse(slug).error?.issues[0];
  if (problem) throw new CliError(`--slug ${problem.message}. Try ${toSlug(slug)}.`);
  return slug;
}

/** berth.json with the flags laid over it. */
export function withFlags(config: BerthJson, flags: ServerOptions): BerthJson {
  return {
    ...config,
    ...(flags.slug !== undefined && { slug: checkedSlug(flags.slug) }),
    ...(flags.args && { args: flags.args }),
    ...(flags.runtime && { runtime: flags.runtime }),
    ...(flags.command && { command: flags.command.trim().split(/\s+/) }),
    ...((flags.secret ?? flags.connection) && {
      env: { ...config.env, ...parseSecrets(flags.secret ?? []), ...parseConnections(flags.connection) },
    }),
    ...(flags.sendIdentity && { send_identity: true }),
    ...(flags.scope && { scopes: splitScopes(flags.scope) }),
    ...(flags.state && { state: flags.state }),
    ...(flags.public !== undefined && { auth: flags.public ? 'none' : 'token' }),
    ...(flags.longRunning && { long_running: flags.longRunning }),
    ...(flags.outboundHost && { outbound_hosts: flags.outboundHost }),
    ...(flags.anyHost && { outbound_hosts: null }),
    ...(flags.rateLimit === false && { rate_limit: null }),
    ...(flags.cpuMs && { limits: { ...config.limits, cpu_ms: flags.cpuMs } }),
    ...(flags.rateLimit && { rate_limit: { ...config.rate_limit, per_caller_per_minute: flags.rateLimit } }),
    vars: { ...config.vars, ...parseVars(flags.var ?? [], process.env) },
  };
}

/** The same for a server without code, less what only code or an editor reads. */
export function settingsWithoutCode(config: BerthJson, flags: ServerOptions) {
  const { $schema: _schema, entry: _entry, args: _args, ...settings } = withFlags(config, flags);
  return settings;
}

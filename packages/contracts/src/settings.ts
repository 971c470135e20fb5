import { join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { z } from 'zod';
import { SecureUrl } from './api/common.ts';
import { Cidr } from './api/projects.ts';
import { SetupError } from './errors.ts';
import { HostPattern } from './host-patterns.ts';
import { DEFAULT_LIMITS, type Limits } from './limits.ts';

const list = <T>(item: z.ZodType<T, string>) =>
  z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item))
    .default([]);
const choice = <const T extends string>(...options: [T, ...T[]]) =>
  z.string().toLowerCase().pipe(z.enum(options)).default(options[0]);
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });
/** Left to itself, our driver checks the certificate in full in each of psql's modes, and takes `system` for a file. */
function asLibpqReadsIt(url: string): string {
  const [, before, after = ''] = /^(.*[?&])sslrootcert=system(?:&(.*))?$/.exec(url) ?? [];
  if (before) return `${before}${after && `${after}&`}sslmode=verify-full`;
  const mode = /[?&]sslmode=([^&]*)/.exec(url)?.[1];
  const checksLess =
    mode === 'prefer' || mode === 'require' || (mode === 'verify-ca' && /[?&]sslrootcert=/.test(url));
  return checksLess && !url.includes('uselibpqcompat=') ? `${url}&uselibpqcompat=true` : url;
}
const postgresUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'must start with postgresql://')
  .transform(asLibpqReadsIt);
const proxyUrl = z
  .string()
  .transform((url) => (url.includes('://') ? url : `http://${url}`))
  // As curl does, take a `%` that starts no escape for itself.
  .transform((url) => url.replace(/%(?![\da-f]{2})/gi, '%25'))
  .pipe(httpUrl);
const origin = httpUrl.transform((url) => new URL(url).origin);

const otlpProtocol = z
  .string()
  .toLowerCase()
  .pipe(
    z.enum(['http/json', 'http/protobuf'], {
      error: "must be http/json or http/protobuf, at the collector's HTTP port",
    }),
  );
const resourceAttributes = z
  .string()
  .regex(/^(?:[^,=]+=[^,]*(?:,|$))+$/, 'must be key=value pairs, with commas between them')
  .transform((text) =>
    text
      .split(',')
      .filter(Boolean)
      .map((pair) => pair.split(/=(.*)/s, 2).map((part) => unescape(part.trim())) as [string, string]),
  )
  .default([]);

export const MasterKey = z
  .string()
  .regex(/^[\w+/-]{43}=?$/, 'must be 32 bytes in base64; make one with `openssl rand -base64 32`');

const Environment = z.object({
  BERTH_HOST: z.string().default('127.0.0.1'),
  BERTH_PUBLISHED_HOST: z.string().optional(),
  BERTH_PORT: z.coerce.number({ error: 'must be a port number' }).int().min(1).max(65_535).default(8700),
  BERTH_PUBLIC_URL: httpUrl.transform((url) => new URL(url).href.replace(/\/+$/, '')).optional(),
  BERTH_WORKER_URL: origin.optional(),
  BERTH_DATA_DIR: z.string().default('.berth'),
  BERTH_FILES_DIR: z.string().optional(),
  BERTH_NPM_REGISTRY: httpUrl.optional(),
  BERTH_PYPI_INDEX: httpUrl.optional(),
  BERTH_MCP_REGISTRY: SecureUrl.transform((url) =>
    url.replace(/(\/v0(\.1)?(\/servers)?)?\/*(\?.*)?$/, ''),
  ).optional(),
  BERTH_INSTALL_HOSTS: list(HostPattern),
  BERTH_ADMIN_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must be visible ASCII, with no spaces')
    .optional(),
  BERTH_MASTER_KEY: MasterKey.optional(),
  BERTH_OLD_MASTER_KEYS: list(MasterKey),
  DATABASE_URL: postgresUrl.optional(),
  BERTH_DIRECT_DATABASE_URL: postgresUrl.optional(),
  BERTH_DATA_DATABASE_URL: postgresUrl.optional(),
  BERTH_FUNCTIONS_DOMAIN: z
    .string()
    .toLowerCase()
    .transform((text) => text.replace(/^\*?\.|\.$/g, ''))
    .pipe(z.string().regex(/^([a-z0-9-]+\.)*[a-z][a-z0-9-]*$/, 'must be a domain, such as fn.example.net'))
    .default('localhost'),
  REDIS_URL: z
    .string()
    .regex(
      /^rediss?(:\/\/|\+sentinel:\/\/[^/]+\/[^/?]+)/,
      'must start with redis:// or rediss://, or be redis+sentinel://hosts/name',
    )
    .optional(),
  BERTH_REDIS_PREFIX: z
    .string()
    .regex(/^[\w-]+$/, 'may hold letters, digits, - and _')
    .default('berth'),
  BERTH_EGRESS_ALLOW: list(Cidr),
  BERTH_ALLOWED_HOSTS: list(z.string().toLowerCase()),
  BERTH_ALLOWED_ORIGINS: list(origin),
  BERTH_TRUSTED_PROXIES: list(Cidr),
  BERTH_STOP_NOTICE_MS: z.coerce
    .number({ error: 'must be milliseconds' })
    .int()
    .min(0)
    .max(600_000)
    .default(0),
  BERTH_SIGN_UP: choice('closed', 'open'),
  BERTH_CLIENT_METADATA_DOCUMENTS: choice('on', 'off'),
  BERTH_SANDBOX: choice('auto', 'strict', 'off'),
  BERTH_LOG_LEVEL: choice('info', 'debug', 'warn', 'error', 'silent'),
  HTTPS_PROXY: proxyUrl.optional(),
  HTTP_PROXY: proxyUrl.optional(),
  NO_PROXY: z.string().optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: httpUrl.optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: otlpProtocol.optional(),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: otlpProtocol.optional(),
  OTEL_SDK_DISABLED: choice('false', 'true'),
  OTEL_TRACES_EXPORTER: choice('otlp', 'none'),
  OTEL_SERVICE_NAME: z.string().optional(),
  OTEL_RESOURCE_ATTRIBUTES: resourceAttributes,
  OTEL_TRACES_SAMPLER: choice(
    'always_on',
    'always_off',
    'traceidratio',
    'parentbased_always_on',
    'parentbased_always_off',
    'parentbased_traceidratio',
  ),
  OTEL_TRACES_SAMPLER_ARG: z.coerce
    .number({ error: 'must be a number from 0 to 1' })
    .min(0)
    .max(1)
    .default(1),
});

const PROXY_VARIABLES = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY'];

export type Proxies = Partial<Record<'https' | 'http' | 'except', string>>;
export type Settings = ReturnType<typeof readSettings>;
type Variables = Record<string, string | undefined>;

/** Errors name the setting and never repeat its value, which may be a secret. */
export function readSettings(variables: Variables) {
  const given = Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  // As in curl, the lower-case names come first.
  const proxies = PROXY_VARIABLES.map((name) => [name, given[name.toLowerCase()] ?? given[name]]);
  const parsed = Environment.safeParse({ ...given, ...Object.fromEntries(proxies) });
  if (!parsed.success) {
    throw new SetupError(
      parsed.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join('\n'),
    );
  }
  const env = parsed.data;
  if (env.BERTH_DIRECT_DATABASE_URL && !env.DATABASE_URL) {
    throw new SetupError('BERTH_DIRECT_DATABASE_URL needs DATABASE_URL. Without a pooler, set only that.');
  }
  if (env.REDIS_URL && !env.DATABASE_URL) {
    throw new SetupError('REDIS_URL needs DATABASE_URL: nodes cannot share the embedded database.');
  }
  if (env.REDIS_URL && !env.BERTH_MASTER_KEY) {
    throw new SetupError(
      'REDIS_URL needs BERTH_MASTER_KEY, the same on every node. Make one with `openssl rand -base64 32`.',
    );
  }
  return {
    host: env.BERTH_HOST,
    publishedHost: env.BERTH_PUBLISHED_HOST,
    port: env.BERTH_PORT,
    publicUrl: env.BERTH_PUBLIC_URL ?? `http://localhost:${env.BERTH_PORT}`,
    workerUrl: env.BERTH_WORKER_URL,
    dataDir: resolve(env.BERTH_DATA_DIR),
    filesDir: resolve(env.BERTH_FILES_DIR ?? join(env.BERTH_DATA_DIR, 'files')),
    npmRegistry: env.BERTH_NPM_REGISTRY,
    pypiIndex: env.BERTH_PYPI_INDEX,
    mcpRegistry: env.BERTH_MCP_REGISTRY,
    installHosts: env.BERTH_INSTALL_HOSTS,
    adminToken: env.BERTH_ADMIN_TOKEN,
    masterKey: env.BERTH_MASTER_KEY,
    oldMasterKeys: env.BERTH_OLD_MASTER_KEYS,
    /** For sessions, which a pooler does not keep. */
    databaseUrl: env.BERTH_DIRECT_DATABASE_URL ?? env.DATABASE_URL,
    /** The variable that `databaseUrl` is from, for messages. */
    databaseSetting: env.BERTH_DIRECT_DATABASE_URL ? 'BERTH_DIRECT_DATABASE_URL' : 'DATABASE_URL',
    /** For queries and transactions, which are most of the work. */
    pooledDatabaseUrl: env.DATABASE_URL,
    dataDatabaseUrl: env.BERTH_DATA_DATABASE_URL,
    functionsDomain: env.BERTH_FUNCTIONS_DOMAIN,
    redisUrl: env.REDIS_URL,
    redisPrefix: env.BERTH_REDIS_PREFIX,
    egressAllow: env.BERTH_EGRESS_ALLOW,
    allowedHosts: env.BERTH_ALLOWED_HOSTS,
    allowedOrigins: env.BERTH_ALLOWED_ORIGINS,
    trustedProxies: env.BERTH_TRUSTED_PROXIES,
    stopNoticeMs: env.BERTH_STOP_NOTICE_MS,
    signUpOpen: env.BERTH_SIGN_UP === 'open',
    clientMetadataDocuments: env.BERTH_CLIENT_METADATA_DOCUMENTS === 'on',
    sandbox: env.BERTH_SANDBOX,
    logLevel: env.BERTH_LOG_LEVEL,
    proxies: { https: env.HTTPS_PROXY, http: env.HTTP_PROXY, except: env.NO_PROXY } as Proxies,
    collector: collectorIn(env),
    limits: readLimits(given),
  };
}

/** Where traces are exported to, and which. The console's own are not affected. */
function collectorIn(env: z.infer<typeof Environment>) {
  const base = env.OTEL_EXPORTER_OTLP_ENDPOINT?.replace(/\/+$/, '');
  const url = env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? (base && `${base}/v1/traces`);
  if (!url || env.OTEL_SDK_DISABLED === 'true' || env.OTEL_TRACES_EXPORTER === 'none') return undefined;
  const resource = Object.fromEntries([['service.name', 'berth'], ...env.OTEL_RESOURCE_ATTRIBUTES]);
  if (env.OTEL_SERVICE_NAME) resource['service.name'] = env.OTEL_SERVICE_NAME;
  // Any caller can send a `traceparent`, so a parent's decision is not followed.
  const sampler = env.OTEL_TRACES_SAMPLER.replace('parentbased_', '');
  return {
    url,
    protocol: env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? env.OTEL_EXPORTER_OTLP_PROTOCOL ?? 'http/json',
    resource,
    share: sampler === 'traceidratio' ? env.OTEL_TRACES_SAMPLER_ARG : Number(sampler === 'always_on'),
  };
}

export function cannotListen({ host, port }: Settings, code: string | undefined): SetupError {
  const cause = code === 'EADDRINUSE' ? 'the port is in use' : code;
  return new SetupError(`Cannot listen on ${host}:${port}: ${cause}. Set BERTH_PORT or BERTH_HOST.`);
}

/** Timers and the database's integers overflow past 2^31. These limits are never given to either. */
const MAY_BE_HUGE =
  /retention|session|login|invitation|link|^(grant|client)_idle_ms|^new_client_ms|^(data|storage)_bytes/;

function readLimits(given: Variables): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const [variable, text] of Object.entries(given)) {
    const name = /^BERTH_LIMIT_(.+)$/.exec(variable)?.[1]?.toLowerCase();
    if (name === undefined) continue;
    if (!Object.hasOwn(limits, name)) {
      throw new SetupError(`${variable}: there is no such limit; docs/limits.md lists them.`);
    }
    const most = MAY_BE_HUGE.test(name) ? 2 ** 42 : 2 ** 31 - 1;
    const value = z.coerce.number().int().positive().max(most).safeParse(text);
    if (!value.success) throw new SetupError(`${variable}: must be a whole number from 1 to ${most}.`);
    limits[name as keyof Limits] = value.data;
  }
  return limits;
}

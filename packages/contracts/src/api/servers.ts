import { z } from 'zod';
import { OutboundHosts } from '../host-patterns.ts';
import { ServerLimits } from '../limits.ts';
import { TenantScope } from '../scopes.ts';
import { Label, SecureUrl, Slug, Timestamp } from './common.ts';
import { Compose } from './compose.ts';
import { DeployReport } from './deploy-report.ts';
import {
  Arguments,
  ConfigFiles,
  InstalledPackage,
  PackageSource,
  RuntimeName,
  SecretVariables,
} from './packages.ts';
import { Remote } from './remote.ts';
import { OpenApiSettings, OpenApiSource } from './openapi.ts';

export const Upload = z.strictObject({
  files: z.record(z.string(), z.string()).describe('Source text by relative path'),
  entry: z
    .string()
    .optional()
    .describe('Defaults to the only file, else server.ts, index.ts or routes/api.ts'),
});
export type Upload = z.infer<typeof Upload>;

export const Vars = z
  .record(z.string(), z.string())
  .describe('Plain settings, read as `env.NAME` and `process.env.NAME`');

/** For a deploy's schema. Other platforms take secrets along with code, so people and agents try it here. */
export const refusingSecrets: z.core.$ZodObjectParams = {
  error: (issue) =>
    issue.code === 'unrecognized_keys' && issue.keys.includes('secrets')
      ? 'A deploy takes no `secrets`. Code reads every secret of its project as env.NAME, and a package those that `env` names. If one is missing, deploy without it and ask a person to set it.'
      : undefined,
};

/** Which calls share a process, and so its module state. */
export const ServerState = z.enum(['stateless', 'shared', 'per_caller']);
export type ServerState = z.infer<typeof ServerState>;

export const IdentityProvider = z.strictObject({
  issuer: SecureUrl.describe("Its tokens' `iss`, or the address of its metadata"),
  discovery_url: SecureUrl.optional().describe('Where its metadata is, if `issuer` does not lead there'),
  scopes: z
    .array(z.string().regex(/^[!#-[\]-~]{1,200}$/, 'a scope has no spaces, quotes or backslashes'))
    .max(32)
    .optional()
    .describe('What clients are to ask it for'),
  audience: Label.optional().describe("What its tokens' `aud` must hold. Defaults to the server's URL"),
  jwks_uri: SecureUrl.optional().describe("Defaults to the one in the issuer's metadata"),
});
export type IdentityProvider = z.infer<typeof IdentityProvider>;

/** How a version is served. */
export const ServerSettings = z.strictObject({
  compose: Compose.optional().describe("Offer what several of the project's servers do"),
  remote: Remote.optional().describe('An MCP server that runs elsewhere'),
  openapi: OpenApiSettings.optional(),
  package: PackageSource.optional().describe('An npm or PyPI package, or a container image'),
  runtime: RuntimeName.optional(),
  command: Arguments.min(1)
    .optional()
    .describe('For a process: its program and arguments, where they cannot be found'),
  args: Arguments.optional().describe(
    "The program's arguments. In a process, `${NAME}` stands for a variable of `env`",
  ),
  env: SecretVariables.optional(),
  config_files: ConfigFiles.optional(),
  limits: ServerLimits.default({}),
  rate_limit: z.strictObject({ per_caller_per_minute: z.int().positive().optional() }).default({}),
  auth: z.enum(['token', 'none']).default('token').describe('`none` makes the server public'),
  scopes: z.array(TenantScope).max(64).optional().describe('Of your own, which every caller needs'),
  identity_provider: IdentityProvider.optional().describe('Also accept the JWTs that this issuer signs'),
  send_identity: z.boolean().optional().describe('Tell a remote server, an API or a process who is calling'),
  state: ServerState.optional(),
  outbound_hosts: OutboundHosts.optional(),
  long_running: z.array(Label).max(1000).default([]).describe('Tools to run as tasks, besides generators'),
  handoff_after_ms: z
    .int()
    .min(1)
    .max(86_400_000)
    .default(50_000)
    .describe('When a call that waits for its task gets a handle for `wait_for_task`'),
  handoff: z
    .enum(['auto', 'always', 'never'])
    .default('auto')
    .describe('Which calls get a handle. `auto`: those that sent no progress token'),
});
export type ServerSettings = z.infer<typeof ServerSettings>;

const KEPT = 'Left out, it stays. `null` lifts it';

export const KeptOutboundHosts = OutboundHosts.nullish().describe(
  `The only hosts that it may reach. ${KEPT}`,
);

/** A deploy's form of `rate_limit`, in which each number is kept, set or lifted by itself. */
export const keptRateLimit = <K extends string>(...names: K[]) =>
  z
    .strictObject(
      Object.fromEntries(names.map((name) => [name, z.int().positive().nullish()])) as Record<
        K,
        z.ZodOptional<z.ZodNullable<z.ZodInt>>
      >,
    )
    .nullish()
    .describe(KEPT);

/** What a deploy says. It states all of a version's settings but these, which protect the server. */
export const DeploySettings = ServerSettings.extend({
  rate_limit: keptRateLimit('per_caller_per_minute'),
  outbound_hosts: KeptOutboundHosts,
  scopes: ServerSettings.shape.scopes.nullable().describe(`Your own, for every caller to hold. ${KEPT}`),
  state: ServerState.nullish().describe(
    'Which calls share a process. Left out, `per_caller` stays. `null` gives the default',
  ),
});
export type DeploySettings = z.infer<typeof DeploySettings>;

export const Replaces = z
  .string()
  .max(100)
  .nullish()
  .describe('Deploy only if this `revision` is live; `null`, only if the slug is free');

export const Revision = z.string().describe("Names what is live, for a deploy's `replaces`");

export const InspectUpload = Upload.extend({
  vars: Vars.default({}),
  env: SecretVariables.optional(),
  outbound_hosts: OutboundHosts.optional(),
});
export type InspectUpload = z.infer<typeof InspectUpload>;

export const DeployServer = z.strictObject(
  {
    ...InspectUpload.shape,
    files: Upload.shape.files.optional(),
    binary_files: z
      .record(z.string(), z.base64())
      .optional()
      .describe('For a process: files that are not text, in base64. They may be run'),
    slug: Slug,
    ...DeploySettings.shape,
    openapi: OpenApiSource.optional().describe('A tool for each operation of an HTTP API'),
    definitions: z
      .string()
      .optional()
      .describe(
        "For `remote`: what to pin if the deployer has no account there. JSON, as in a version's manifest",
      ),
    replaces: Replaces,
    dry_run: z.boolean().default(false).describe('Build it and report, but store nothing'),
    strict: z.boolean().default(false).describe('Refuse it if the report says that it breaks callers'),
  },
  refusingSecrets,
);
export type DeployServer = z.infer<typeof DeployServer>;

export const DeployQuery = z.object({
  closed: z
    .stringbool()
    .optional()
    .describe('A server that this deploy creates lets nobody in, until it is given its policy'),
});

/** An isolate, unless the deploy has what only a process can use. */
export function runtimeOfCode(
  deploy: Partial<
    Pick<DeployServer, 'runtime' | 'files' | 'entry' | 'command' | 'binary_files' | 'config_files'>
  >,
): RuntimeName {
  const { runtime, files = {}, entry, command, binary_files, config_files } = deploy;
  const started = entry === undefined ? Object.keys(files) : [entry];
  const isPython =
    started.some((path) => path.endsWith('.py')) && !started.some((path) => /\.[cm]?[jt]sx?$/.test(path));
  return runtime ?? (isPython || command || binary_files || config_files ? 'process' : 'isolate');
}

export const ExposedServer = z.object({
  via: z.enum(['default', 'web', 'local', 'sdk']),
  key: z.string().nullable().describe('The last segment of an `Mcp.web` path, or the key of `Mcp.local`'),
  name: z.string(),
});
export type ExposedServer = z.infer<typeof ExposedServer>;

export const MemberState = z.object({
  slug: z.string(),
  status: z
    .enum(['live', 'missing', 'paused', 'failing'])
    .describe('`missing`: it has been deleted, or is composed itself now'),
  revision: z.string().nullable(),
});
export type MemberState = z.infer<typeof MemberState>;

export const Server = z.object({
  id: z.string(),
  slug: z.string(),
  url: z.string(),
  version: z.int().describe('The live one'),
  revision: Revision,
  kind: z.string().describe('What it is made from: `code`, `package`, `openapi`, `remote` or `composed`'),
  package: InstalledPackage.optional(),
  name: z.string(),
  auth: z.enum(['token', 'none']),
  paused: z.boolean().describe('By the operator'),
  failure: z
    .object({ message: z.string(), at: Timestamp })
    .optional()
    .describe('Of a remote server that did not answer when it was last tried'),
  members: z.array(MemberState).optional().describe('Of a composed server'),
  tools: z.array(z.string()),
  updated_at: Timestamp,
});
export type Server = z.infer<typeof Server>;

/** Both are null for a server without a sandbox. */
const HowItRuns = { runtime: RuntimeName.nullable(), state: ServerState.nullable() };

export const DeployedServer = Server.extend({
  ...HowItRuns,
  id: z.string().nullable().describe('Null for the dry run of a new server'),
  dry_run: z.boolean().describe('If so, the rest is what would have been'),
  warnings: z.array(z.string()),
  report: DeployReport,
});
export type DeployedServer = z.infer<typeof DeployedServer>;

const Details = {
  settings: ServerSettings,
  var_names: z.array(z.string()),
  manifest: z.record(z.string(), z.unknown()),
};

export const ServerDetail = Server.extend({
  ...HowItRuns,
  ...Details,
  member_of: z.array(z.string()).describe('The composed servers that offer it'),
});
export type ServerDetail = z.infer<typeof ServerDetail>;

export const Version = z.object({
  version: z.int(),
  live: z.boolean(),
  package: InstalledPackage.optional(),
  tools: z.array(z.string()),
  created_by: z.string(),
  created_by_name: z.string().describe("A person's address or a token's name"),
  created_at: Timestamp,
});
export type Version = z.infer<typeof Version>;

export const VersionDetail = Version.extend(Details);
export type VersionDetail = z.infer<typeof VersionDetail>;

export const VersionSource = z.object({
  files: z
    .record(z.string(), z.string())
    .describe("The tenant's own files, without the packages bundled with them"),
  entry: z.string().optional().describe('The file that its deploy named to start'),
  args: z.array(z.string()).optional().describe('Those that `berth deploy` bundled with an isolate'),
  vars: Vars,
  binary_files: z
    .array(z.string())
    .optional()
    .describe('The paths of the files that are not text, and are not given here'),
});
export type VersionSource = z.infer<typeof VersionSource>;

export const VersionUpload = z.object({
  ...Upload.shape,
  needs_bundle: z.boolean().describe('`berth deploy` bundled it with more than its `source` has'),
  binary_files: z
    .record(z.string(), z.string().nullable())
    .describe('The SHA-256 of each file that is not text. Null where an earlier release stored it'),
});
export type VersionUpload = z.infer<typeof VersionUpload>;

export const Rollback = z
  .strictObject({
    version: z.int32().positive().optional().describe('Defaults to the one before the live one'),
    allow_wider_access: z
      .boolean()
      .optional()
      .describe(
        'Go ahead though that version is public, reaches more hosts, trusts another issuer or shares its state',
      ),
  })
  .default({});
export type Rollback = z.infer<typeof Rollback>;

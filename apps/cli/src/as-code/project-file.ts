import {
  checkInput,
  ConnectionName,
  DeployFunction,
  FunctionSettings,
  OpenApiSettings,
  Policy,
  SecretName,
  ServerSettings,
  SetConnection,
  SetSecret,
  Slug,
  Upload,
  VARIABLE_NAME,
} from '@berth/contracts';
import { isJsonObject, objectOf } from '@berth/exact-json';
import { z } from 'zod';
import { CliError } from '../errors.ts';
import { keysAt } from '../json-file.ts';
import { BerthJson } from '../project/berth-json.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { parseYaml } from './yaml.ts';

const LocalPath = z.string().min(1);
const SOURCES = ['files', 'path', 'package', 'remote', 'openapi', 'compose'] as const;

/** With no defaults, so that a folder's berth.json fills in what the file leaves out. */
const { limits, rate_limit, auth, long_running, handoff, handoff_after_ms } = ServerSettings.shape;
const Settings = ServerSettings.extend({
  limits: limits.unwrap().optional(),
  rate_limit: rate_limit.unwrap().optional(),
  auth: auth.unwrap().optional().describe('`none` makes the server public'),
  long_running: long_running.unwrap().optional().describe('Tools to run as tasks, besides generators'),
  handoff: handoff.unwrap().optional(),
  handoff_after_ms: handoff_after_ms.unwrap().optional(),
});

export const FileServer = Settings.extend({
  path: LocalPath.optional().describe('A folder or a file of code, as `berth deploy` takes it'),
  files: Upload.shape.files.optional(),
  entry: Upload.shape.entry,
  binary_files: z
    .record(z.string(), LocalPath)
    .optional()
    .describe('With `files`: where each file that is not text is, on this machine'),
  openapi: OpenApiSettings.extend({
    document: z.string().min(1).describe('Its text, or its file'),
  }).optional(),
  definitions: z
    .string()
    .min(1)
    .optional()
    .describe('With `remote`: its tools, for a deployer who has no account there. JSON text, or its file'),
  vars: BerthJson.shape.vars,
  policy: Policy.optional().describe('People may be named by their address, and tokens by their name'),
})
  .refine((server) => SOURCES.filter((source) => server[source] !== undefined).length === 1, {
    message: `needs exactly one of ${SOURCES.join(', ')}`,
  })
  .refine(({ definitions, remote }) => definitions === undefined || remote !== undefined, {
    message: 'has definitions, which are only for a remote server',
  });
export type FileServer = z.output<typeof FileServer>;

const FileFunction = FunctionSettings.extend({
  code: DeployFunction.shape.code.optional(),
  path: LocalPath.optional().describe('The file that has its code'),
  vars: BerthJson.shape.vars,
}).refine(({ code, path }) => (code === undefined) !== (path === undefined), 'needs either code or path');

const [KeyConnection, OAuthConnection] = SetConnection.options;
export const FileConnection = z.discriminatedUnion('type', [
  KeyConnection,
  OAuthConnection.extend({
    client_secret: z
      .strictObject(
        { from_env: z.string().regex(VARIABLE_NAME, "must be a variable's name") },
        { error: 'must name an environment variable, as in {from_env: NAME}. The file takes no value' },
      )
      .optional()
      .describe('Read only when the connection is made, or gets another client'),
  }),
]);
export type FileConnection = z.output<typeof FileConnection>;

export const FileSecret = SetSecret.omit({ value: true });
export type FileSecret = z.output<typeof FileSecret>;

const section = <Item extends z.ZodType>(name: z.ZodType<string, string>, item: Item, what: string) =>
  z.record(name, item).optional().describe(`${what}. If this is left out, --prune deletes none`);

export const ProjectFile = z.strictObject({
  $schema: z.string().optional(),
  secrets: section(SecretName, FileSecret.nullable(), 'Their names and sealing, and never their values'),
  connections: section(ConnectionName, FileConnection, 'Connections, by name'),
  functions: section(Slug, FileFunction, 'Functions, by slug'),
  servers: section(Slug, FileServer, 'Servers, by slug'),
  overrides: z
    .record(Slug, z.record(z.string(), z.unknown()))
    .optional()
    .describe("By a project's slug: what differs there. Maps are merged, and null takes a key out"),
});
export type ProjectFile = z.output<typeof ProjectFile>;

export const projectFileSchema = () => z.toJSONSchema(ProjectFile, { io: 'input', target: 'draft-7' });

/** JSON Merge Patch (RFC 7396). */
function patched(base: unknown, patch: unknown): unknown {
  if (!isJsonObject(patch)) return patch;
  const merged = new Map(Object.entries(objectOf(base)));
  for (const [key, value] of Object.entries(patch))
    if (value === null) merged.delete(key);
    else merged.set(key, patched(merged.get(key), value));
  return Object.fromEntries(merged);
}

function unknownKey(path: PropertyKey[], key: string): string {
  if (path.length === 0 && /^mcp_?servers$/i.test(key))
    return "This is a client's configuration. Use `berth import`.";
  if (path[0] === 'secrets' && key === 'value')
    return `The file takes no value. Use \`berth secrets set ${String(path[1])}\`.`;
  return suggestion(key, keysAt(ProjectFile, path));
}

/** The file as it holds for one project. Errors name the place, and never repeat a value. */
export function parseProjectFile(text: string, file: string, project: string): ProjectFile {
  const whole = parseYaml(text, file);
  if (!isJsonObject(whole))
    throw new CliError(`${file} is not a project's file. \`berth export\` writes one.`);
  const own = objectOf(whole.overrides)[project];
  const { data, error } = checkInput(ProjectFile, isJsonObject(own) ? patched(whole, own) : whole);
  if (data) return data;
  const lines = error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map(
          (key) => `unknown key "${z.core.toDotPath([...issue.path, key])}". ${unknownKey(issue.path, key)}`,
        )
      : `${z.core.toDotPath(issue.path)}: ${issue.message}`,
  );
  throw new CliError(lines.map((line) => `${file}: ${line}`).join('\n'));
}

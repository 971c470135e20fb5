import type {
  Caller,
  ComposedMember,
  JsonObject,
  Manifest,
  Policy,
  Quotas,
  ServerSettings,
} from '@berth/contracts';
import { type ParamHeader, paramHeadersOf } from '@berth/mcp-client/param-headers';
import type { Scrubber } from '@berth/scrubber';
import { shapesOf } from './policy/tool-shapes.ts';

export const LISTS = ['tools', 'resources', 'prompts'] as const;
/** For a repeatable tool that sets no number of attempts. It stops a task that keeps crashing its worker. */
const DEFAULT_ATTEMPTS = 5;
const WAIT_TOOL = 'wait_for_task';

export interface LiveTool {
  scopes: string[];
  /** Undefined for a tool that is named in the server's settings, and was not there at deploy. */
  definition: JsonObject | undefined;
  longRunning: boolean;
  taskRequired: boolean;
  prepares: boolean;
  /** More than one if its task may be run again. */
  attempts: number;
  paramHeaders: ParamHeader[];
}

/** All that a call needs to know of a server and its live version. */
export interface LiveServer {
  id: string;
  slug: string;
  route: string;
  project: { id: string; tenantId: string; revision: number };
  sampleRate: number;
  paused: boolean;
  policy: Policy;
  /** Set on a composed server's copy of a member. The composed server's policy applies here too. */
  within?: { slug: string; prefix: string; policy: Policy };
  /** Set on a member at a tenant's one URL: its caller's scopes in this member's project. */
  callerScopes?: string[];
  /** The issuer whose callers get plain ids. See `callerAt`. */
  issuer?: string;
  /** Hides the project's secrets. */
  secrets: Scrubber;
  /** Only for finding its backend. Ask its manifest what it can do. */
  kind: string;
  /** The management server, or a tenant's one URL. It belongs to no project, so it has no traces of its own. */
  isBuiltIn?: boolean;
  connections?: string[];
  /** The servers that it passes its calls on to, each with what was chosen of it. */
  members?: { server: LiveServer; choice: ComposedMember }[];
  /** Set if the version has members, even when `members` has not been loaded. */
  hasMembers?: boolean;
  /** A composed server's own instructions. Its manifest also includes the members'. */
  ownInstructions?: string;
  tenant: { suspended: boolean; quotas: Quotas };
  /** The subjects whose announced changes alter this server, besides its route. */
  dependsOn: string[];
  versionId: string;
  version: number;
  settings: ServerSettings;
  manifest: Manifest;
  capabilities: JsonObject;
  tools: Map<string, LiveTool>;
  /** The name of the tool that waits for a task. It is prefixed if the server has its own tool of that name. */
  waitTool: string;
  /** A tool that also waits for tasks. If set, `waitTool` is not listed. */
  waitsBy?: string;
}

export type VersionOffer = Pick<LiveServer, 'settings' | 'manifest'>;

/** A server's place under `/mcp/`. */
export const routeOf = ({ tenant, slug }: { slug: string; tenant: { slug: string } }, server: string) =>
  `${tenant.slug}/${slug}/${server}`;

/** The tool that callers know by this name. */
export function toolShownAs(server: LiveServer, shown: string, caller?: Caller): LiveTool | undefined {
  const own = shapesOf(server).ownName(shown, caller);
  return own === undefined ? undefined : server.tools.get(own);
}

/** The servers that run its calls. At a tenant's one URL, a member can have members. */
export const leavesOf = (server: LiveServer): LiveServer[] =>
  server.members?.flatMap((member) => leavesOf(member.server)) ?? [server];

export const prefixOf = ({ slug, prefix }: ComposedMember) => prefix ?? `${slug}_`;

/** A composed server can choose a member's tool by its own name, or by the one that the member's policy gives it. */
export function isChosenTool(member: LiveServer, chosen: Set<string> | undefined, shown: string): boolean {
  const own = shapesOf(member).ownName(shown);
  return own !== undefined && (!chosen || chosen.has(own) || (chosen.has(shown) && !member.tools.has(shown)));
}

function isRepeatable(definition: JsonObject | undefined): boolean {
  const hints = definition?.annotations as JsonObject | undefined;
  return hints?.readOnlyHint === true || hints?.idempotentHint === true;
}

export function toolsOf(
  { tools, tool_policies }: Manifest,
  { long_running }: ServerSettings,
): Map<string, LiveTool> {
  const definitions = new Map(tools.map((tool) => [tool.name, tool]));
  const policies = new Map(tool_policies.map((policy) => [policy.name, policy]));
  const long = new Set(long_running);
  return new Map(
    [...definitions.keys(), ...policies.keys(), ...long].map((name) => {
      const definition = definitions.get(name);
      const policy = policies.get(name);
      const tool: LiveTool = {
        definition,
        scopes: policy?.scopes ?? [],
        longRunning: long.has(name) || policy?.long_running === true,
        taskRequired: policy?.task_required === true,
        prepares: policy?.prepares === true,
        attempts: policy?.attempts ?? (isRepeatable(definition) ? DEFAULT_ATTEMPTS : 1),
        paramHeaders: paramHeadersOf(definition?.inputSchema),
      };
      return [name, tool];
    }),
  );
}

/** `listChanged` is always true, because a redeploy can change any server's lists. */
function capabilitiesOf({ capabilities }: Manifest): JsonObject {
  const lists = LISTS.filter((list) => capabilities[list]).map((list) => [
    list,
    { ...(capabilities[list] as JsonObject), listChanged: true },
  ]);
  return { ...capabilities, ...Object.fromEntries(lists) };
}

/** What every caller needs: the scopes that its code declares, and those of its settings. */
export const scopesOf = ({ scopes }: Manifest, settings: ServerSettings) => [
  ...new Set([...scopes, ...(settings.scopes ?? [])]),
];

/** The part of a live server that follows from its version. */
export function offerOf(declared: Manifest, settings: ServerSettings) {
  const manifest = settings.scopes ? { ...declared, scopes: scopesOf(declared, settings) } : declared;
  const tools = toolsOf(manifest, settings);
  const waitTool = tools.has(WAIT_TOOL) ? `berth_${WAIT_TOOL}` : WAIT_TOOL;
  return { settings, manifest, tools, waitTool, capabilities: capabilitiesOf(manifest) };
}

export const hasFixedLists = ({ changes_lists, dynamic_lists }: Manifest) => !changes_lists && !dynamic_lists;

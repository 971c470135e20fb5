import { Changes, type Cluster, CoherentCache } from '@berth/cluster';
import {
  channels,
  type JsonObject,
  type Manifest,
  OUTDATED,
  type ParamHeader,
  paramHeadersOf,
  type Quotas,
  Recording,
  type Scrubber,
  type ServerSettings,
} from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Injectable } from '@nestjs/common';
import { subject } from '../access/subjects.ts';
import type { Backend } from '../calls/server-call.ts';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { Scrubbers } from '../secrets/scrubbers.ts';

export const LISTS = ['tools', 'resources', 'prompts'] as const;
/** For a tool that says it is safe to repeat, and gives no number. It bounds a task that keeps killing its worker. */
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
  /** Hides the project's secrets. */
  secrets: Scrubber;
  /** Set for the management server, which belongs to no project. Its calls are audited, and not traced. */
  own?: Backend;
  tenant: { suspended: boolean; quotas: Quotas };
  /** The subjects of the changes that alter it, besides its route. */
  dependsOn: string[];
  versionId: string;
  version: number;
  settings: ServerSettings;
  manifest: Manifest;
  capabilities: JsonObject;
  tools: Map<string, LiveTool>;
  /** The name of the tool that waits for a task. It gives way to the server's own. */
  waitTool: string;
}

/** A server's place under `/mcp/`. */
export const routeOf = ({ tenant, slug }: OwnedProject, server: string) => `${tenant.slug}/${slug}/${server}`;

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

/** Whatever the server says of itself, a redeploy can change its lists. */
function capabilitiesOf({ capabilities }: Manifest): JsonObject {
  const lists = LISTS.filter((list) => capabilities[list]).map((list) => [
    list,
    { ...(capabilities[list] as JsonObject), listChanged: true },
  ]);
  return { ...capabilities, ...Object.fromEntries(lists) };
}

@Injectable()
export class LiveServers {
  readonly #routes: CoherentCache<LiveServer>;

  constructor(
    @Given('prisma') private readonly prisma: PrismaClient,
    @Given('cluster') private readonly cluster: Cluster,
    @Given('telemetry') private readonly telemetry: Telemetry,
    private readonly scrubbers: Scrubbers,
    changes: Changes,
  ) {
    this.#routes = new CoherentCache<LiveServer>(
      changes,
      { max: 10_000, dependsOn: ({ dependsOn }) => dependsOn },
      (route) => this.#load(route),
    );
  }

  at(route: string): Promise<LiveServer | undefined> {
    return this.#routes.get(route);
  }

  /** As if that version were live. */
  atVersion(route: string, number: number | undefined): Promise<LiveServer | undefined> {
    return this.#load(route, number);
  }

  /** Tells workers, gateways and connected clients, in that order, that another version or none is live. */
  async announceChange(project: OwnedProject, server: { id: string; slug: string }): Promise<void> {
    const { bus } = this.cluster;
    // The change is committed. Sandboxes that miss this end when idle, and clients can list again.
    const missed = (err: unknown) => this.telemetry.log.warn({ err }, "could not announce a server's change");
    await bus.publish(OUTDATED, { projectId: project.id, serverId: server.id }).catch(missed);
    await this.#routes.invalidate(routeOf(project, server.slug));
    const events = channels.serverEvents(project.id, server.id);
    await Promise.all(
      LISTS.map((list) => bus.publish(events, { method: `notifications/${list}/list_changed` })),
    ).catch(missed);
  }

  async #load(route: string, number?: number): Promise<LiveServer | undefined> {
    const [, tenant, project, slug] = /^([a-z0-9-]+)\/([a-z0-9-]+)\/([a-z0-9-]+)$/.exec(route) ?? [];
    if (!slug) return undefined;
    const row = await this.prisma.server.findFirst({
      where: { slug, project: { slug: project, tenant: { slug: tenant } } },
      include: {
        project: { select: { id: true, revision: true, recording: true, tenant: true } },
        liveVersion: { omit: { vars: true } },
      },
    });
    const version =
      row && number
        ? await this.prisma.version.findFirst({ where: { serverId: row.id, number }, omit: { vars: true } })
        : row?.liveVersion;
    if (!row || !version) return undefined;
    const settings = JSON.parse(version.settings) as ServerSettings;
    const manifest = JSON.parse(version.manifest) as Manifest;
    const tools = toolsOf(manifest, settings);
    const { id: tenantId, suspendedAt, quotas } = row.project.tenant;
    const owner = { id: row.projectId, tenantId, revision: row.project.revision };
    return {
      id: row.id,
      slug,
      route,
      project: owner,
      sampleRate: Recording.parse(row.project.recording).sample_rate,
      paused: row.paused,
      secrets: await this.scrubbers.of(owner),
      tenant: { suspended: suspendedAt !== null, quotas: quotas as Quotas },
      dependsOn: [subject.tenant(tenantId), subject.project(row.projectId)],
      versionId: version.id,
      version: version.number,
      settings,
      manifest,
      capabilities: capabilitiesOf(manifest),
      tools,
      waitTool: tools.has(WAIT_TOOL) ? `berth_${WAIT_TOOL}` : WAIT_TOOL,
    };
  }
}

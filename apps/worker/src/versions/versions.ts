import {
  BerthError,
  type CodeType,
  type CodeRef,
  cpuMsOf,
  type FunctionSettings,
  type Limits,
  type Manifest,
  type Quotas,
  type RuntimeName,
  type ServerSettings,
  type ServerState,
  stateOf,
} from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import { accessOf, connectionsOf } from '@berth/server-model';
import { LRUCache } from 'lru-cache';
import type { Deployment } from './environments.ts';

/** What a worker needs on every call. For a function, each generation of its key counts as a version. */
export interface RunnableVersion {
  id: string;
  tenantId: string;
  projectId: string;
  /** For a function, the function's id. */
  serverId: string;
  slug: string;
  number: number;
  state: ServerState;
  cpuMs: number;
  taskWallMs: number;
  kind: CodeType;
  runtime: RuntimeName;
  /** Its tools can save steps, so a task that starts again skips what it has done. */
  hasSteps?: boolean;
  /** It is a process on stdio that speaks revision 2026-07-28. */
  modernStdio?: boolean;
  /** Its definitions are pinned, so a change to them waits for approval. */
  hasPins?: boolean;
  /** Its outbound requests get the call's `traceparent`. */
  sendsTrace?: boolean;
  /** Absent if there are none. A version with connections has a sandbox for each caller. */
  connections?: string[];
  /** Tools that asked to be run again after an exception. */
  retriedTools: Set<string>;
}

export const DEPLOYMENT = { vars: true, settings: true, byAgent: true } as const;

export const gone = (kind: CodeType) => new BerthError('not_found', `The ${kind} has been deleted.`);

export const deploymentFrom = (
  { id, projectId, serverId, slug, kind }: RunnableVersion,
  row: { vars: string; settings: string; byAgent: boolean },
): Deployment => ({
  projectId,
  vars: JSON.parse(row.vars) as Record<string, string>,
  byAgent: row.byAgent,
  ...accessOf(JSON.parse(row.settings) as ServerSettings | FunctionSettings),
  serverId: kind === 'server' ? serverId : undefined,
  key: { id, slug, of: kind },
});

export class Versions {
  // Versions never change, so nothing here goes out of date.
  readonly #known = new LRUCache<string, Promise<RunnableVersion>>({ max: 10_000 });

  constructor(
    private readonly prisma: PrismaClient,
    private readonly limits: Limits,
  ) {}

  get({ projectId, versionId, kind }: CodeRef): Promise<RunnableVersion> {
    const key = projectId + versionId;
    let version = this.#known.get(key);
    if (!version) {
      version =
        kind === 'function' ? this.#loadFunction(projectId, versionId) : this.#load(projectId, versionId);
      this.#known.set(key, version);
      version.catch(() => this.#known.delete(key));
    }
    return version;
  }

  async deploymentOf(version: RunnableVersion): Promise<Deployment> {
    const row = await (version.kind === 'function'
      ? this.prisma.hostedFunction.findUnique({ where: { id: version.serverId }, select: DEPLOYMENT })
      : this.prisma.version.findUnique({ where: { id: version.id }, select: DEPLOYMENT }));
    if (!row) throw gone(version.kind);
    return deploymentFrom(version, row);
  }

  /** Throws if the tenant may not have such a sandbox at all. */
  async sandboxQuotaOf({
    tenantId: id,
    kind,
    runtime,
  }: Pick<RunnableVersion, 'tenantId' | 'kind' | 'runtime'>): Promise<number> {
    const tenant = await this.prisma.tenant.findUnique({
      where: { id },
      select: { quotas: true, runsProcesses: true },
    });
    if (!tenant) throw gone(kind);
    if (runtime === 'process' && !tenant.runsProcesses)
      throw new BerthError(
        'runtime_unavailable',
        'This tenant may not run processes. The operator can allow it: berth tenants processes <tenant> allow',
      );
    return (tenant.quotas as Quotas).sandboxes ?? Infinity;
  }

  async #load(projectId: string, id: string): Promise<RunnableVersion> {
    const row = await this.prisma.version.findFirst({
      where: { id, server: { projectId } },
      include: { server: { include: { project: { select: { tenantId: true } } } } },
    });
    if (!row) throw gone('server');
    const settings = JSON.parse(row.settings) as ServerSettings;
    const manifest = JSON.parse(row.manifest) as Manifest;
    const connections = connectionsOf(settings);
    return {
      id,
      tenantId: row.server.project.tenantId,
      projectId,
      serverId: row.serverId,
      slug: row.server.slug,
      number: row.number,
      state: stateOf(settings, manifest),
      ...(connections.length > 0 && { connections, state: 'per_caller' }),
      cpuMs: cpuMsOf(settings, this.limits),
      runtime: settings.runtime ?? 'isolate',
      sendsTrace: manifest.sends_trace,
      taskWallMs: Math.min(
        settings.limits.task_wall_ms ?? this.limits.task_wall_ms,
        this.limits.task_wall_ms_ceiling,
      ),
      kind: 'server',
      modernStdio: manifest.modern_stdio,
      hasSteps: manifest.has_steps,
      hasPins: manifest.pins !== undefined,
      retriedTools: new Set(
        manifest.tool_policies.filter(({ attempts }) => attempts).map(({ name }) => name),
      ),
    };
  }

  async #loadFunction(projectId: string, id: string): Promise<RunnableVersion> {
    const row = await this.prisma.hostedFunction.findFirst({
      where: { projectId, keys: { some: { id } } },
      select: {
        id: true,
        slug: true,
        version: true,
        settings: true,
        project: { select: { tenantId: true } },
      },
    });
    if (!row) throw gone('function');
    return {
      id,
      tenantId: row.project.tenantId,
      projectId,
      serverId: row.id,
      slug: row.slug,
      number: row.version,
      state: 'stateless',
      cpuMs: cpuMsOf(JSON.parse(row.settings) as FunctionSettings, this.limits),
      runtime: 'isolate',
      taskWallMs: 0,
      kind: 'function',
      retriedTools: new Set(),
    };
  }
}

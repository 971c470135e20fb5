import {
  BerthError,
  type CodeKind,
  type CodeRef,
  type FunctionSettings,
  type Limits,
  type Manifest,
  type Quotas,
  type ServerLimits,
  type ServerSettings,
  type ServerState,
  stateOf,
} from '@berth/contracts';
import { type PrismaClient, unpackText } from '@berth/db';
import { BUNDLE_FORMAT } from '@berth/sandbox';
import { LRUCache } from 'lru-cache';
import type { Deployment } from './environments.ts';

/** What a worker needs to know on every call, of a server's version or of a function under one of its keys. */
export interface RunnableVersion {
  id: string;
  tenantId: string;
  projectId: string;
  /** Or the function's id. */
  serverId: string;
  slug: string;
  number: number;
  state: ServerState;
  cpuMs: number;
  taskWallMs: number;
  kind: CodeKind;
  hasSteps?: boolean;
  /** Tools that asked to be run again after an exception. */
  retried: Set<string>;
}

const CODE = { format: true, code: true, sourceMap: true } as const;
const TERMS = { vars: true, settings: true, byAgent: true } as const;

/** A ceiling that the operator has lowered also binds versions that were deployed before. */
export const cpuMsOf = (own: ServerLimits, limits: Limits) =>
  Math.min(own.cpu_ms ?? limits.cpu_ms, limits.cpu_ms_ceiling);

const gone = (kind: CodeKind = 'server') => new BerthError('not_found', `The ${kind} has been deleted.`);

const deploymentFrom = (
  { id, projectId, slug, kind }: RunnableVersion,
  terms: { vars: string; settings: string; byAgent: boolean },
): Deployment => ({
  projectId,
  vars: JSON.parse(terms.vars) as Record<string, string>,
  byAgent: terms.byAgent,
  outboundHosts: (JSON.parse(terms.settings) as ServerSettings | FunctionSettings).outbound_hosts,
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

  /**
   * Only a cold start needs this. A deploy overwrites a function's row, so one statement reads it: an agent's
   * code must never start on the terms of the person's that it replaces.
   */
  async codeOf(version: RunnableVersion) {
    const row = await (version.kind === 'function'
      ? this.prisma.hostedFunction.findUnique({
          where: { id: version.serverId },
          select: { ...CODE, ...TERMS },
        })
      : this.prisma.version
          .findUnique({ where: { id: version.id }, select: { ...TERMS, bundle: { select: CODE } } })
          .then((found) => found?.bundle && { ...found, ...found.bundle }));
    if (!row) throw gone(version.kind);
    if (row.format > BUNDLE_FORMAT) {
      throw new BerthError('unavailable', 'This version was built by a newer Berth. Upgrade this worker.');
    }
    return {
      code: await unpackText(row.code),
      packedMap: row.sourceMap,
      deployment: deploymentFrom(version, row),
    };
  }

  async deploymentOf(version: RunnableVersion): Promise<Deployment> {
    const row = await (version.kind === 'function'
      ? this.prisma.hostedFunction.findUnique({ where: { id: version.serverId }, select: TERMS })
      : this.prisma.version.findUnique({ where: { id: version.id }, select: TERMS }));
    if (!row) throw gone(version.kind);
    return deploymentFrom(version, row);
  }

  async sandboxQuotaOf({ tenantId: id, kind }: RunnableVersion): Promise<number> {
    const tenant = await this.prisma.tenant.findUnique({ where: { id }, select: { quotas: true } });
    if (!tenant) throw gone(kind);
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
    return {
      id,
      tenantId: row.server.project.tenantId,
      projectId,
      serverId: row.serverId,
      slug: row.server.slug,
      number: row.number,
      state: stateOf(settings, manifest),
      cpuMs: cpuMsOf(settings.limits, this.limits),
      taskWallMs: Math.min(
        settings.limits.task_wall_ms ?? this.limits.task_wall_ms,
        this.limits.task_wall_ms_ceiling,
      ),
      kind: 'server',
      hasSteps: manifest.has_steps,
      retried: new Set(manifest.tool_policies.filter(({ attempts }) => attempts).map(({ name }) => name)),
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
      cpuMs: cpuMsOf((JSON.parse(row.settings) as FunctionSettings).limits, this.limits),
      taskWallMs: 0,
      kind: 'function',
      retried: new Set(),
    };
  }
}

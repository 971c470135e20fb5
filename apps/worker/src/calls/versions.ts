import {
  BerthError,
  type EgressGrant,
  type Limits,
  type Manifest,
  type Quotas,
  type ServerLimits,
  type ServerSettings,
  type ServerState,
} from '@berth/contracts';
import { type PrismaClient, unpackText } from '@berth/db';
import { BUNDLE_FORMAT } from '@berth/sandbox';
import { LRUCache } from 'lru-cache';

/** What a worker needs to know of a version on every call. */
export interface RunnableVersion {
  id: string;
  tenantId: string;
  projectId: string;
  serverId: string;
  slug: string;
  state: ServerState;
  cpuMs: number;
  taskWallMs: number;
  kind: Manifest['kind'];
  /** Tools that asked to be run again after an exception. */
  retried: Set<string>;
}

/** A ceiling that the operator has lowered also binds versions that were deployed before. */
export const cpuMsOf = (own: ServerLimits, limits: Limits) =>
  Math.min(own.cpu_ms ?? limits.cpu_ms, limits.cpu_ms_ceiling);

const gone = () => new BerthError('not_found', 'The server has been deleted.');

export class Versions {
  // Versions never change, so nothing here goes out of date.
  readonly #known = new LRUCache<string, Promise<RunnableVersion>>({ max: 10_000 });

  constructor(
    private readonly prisma: PrismaClient,
    private readonly limits: Limits,
  ) {}

  get(projectId: string, id: string): Promise<RunnableVersion> {
    const key = projectId + id;
    let version = this.#known.get(key);
    if (!version) {
      this.#known.set(key, (version = this.#load(projectId, id)));
      version.catch(() => this.#known.delete(key));
    }
    return version;
  }

  /** The rest of a version, which only a cold start needs. */
  async bundleOf({ id, projectId }: RunnableVersion) {
    const [bundle, egress] = await Promise.all([
      this.prisma.bundle.findUnique({
        where: { versionId: id },
        select: { format: true, code: true, sourceMap: true, version: { select: { vars: true } } },
      }),
      this.egressOf(projectId),
    ]);
    if (!bundle) throw gone();
    if (bundle.format > BUNDLE_FORMAT) {
      throw new BerthError('unavailable', 'This version was built by a newer Berth. Upgrade this worker.');
    }
    const [code, sourceMap] = await Promise.all([unpackText(bundle.code), unpackText(bundle.sourceMap)]);
    return { code, sourceMap, egress, env: JSON.parse(bundle.version.vars) as Record<string, string> };
  }

  async sandboxQuotaOf({ tenantId: id }: RunnableVersion): Promise<number> {
    const tenant = await this.prisma.tenant.findUnique({ where: { id }, select: { quotas: true } });
    if (!tenant) throw gone();
    return (tenant.quotas as Quotas).sandboxes ?? Infinity;
  }

  async egressOf(projectId: string): Promise<EgressGrant> {
    const project = await this.prisma.project.findUnique({ where: { id: projectId } });
    if (!project) throw gone();
    return { allow: project.egressAllow, ca: project.egressCa };
  }

  async #load(projectId: string, id: string): Promise<RunnableVersion> {
    const row = await this.prisma.version.findFirst({
      where: { id, server: { projectId } },
      include: { server: { include: { project: { select: { tenantId: true } } } } },
    });
    if (!row) throw gone();
    const settings = JSON.parse(row.settings) as ServerSettings;
    const manifest = JSON.parse(row.manifest) as Manifest;
    return {
      id,
      tenantId: row.server.project.tenantId,
      projectId,
      serverId: row.serverId,
      slug: row.server.slug,
      state: settings.state ?? (manifest.kind === 'sdk' ? 'shared' : 'stateless'),
      cpuMs: cpuMsOf(settings.limits, this.limits),
      taskWallMs: Math.min(
        settings.limits.task_wall_ms ?? this.limits.task_wall_ms,
        this.limits.task_wall_ms_ceiling,
      ),
      kind: manifest.kind,
      retried: new Set(manifest.tool_policies.filter(({ attempts }) => attempts).map(({ name }) => name)),
    };
  }
}

import type { Cluster } from '@berth/cluster';
import {
  type CodeRef,
  type DeployedFunction,
  type DeployFunction,
  type FunctionSettings,
  type FunctionSource,
  type HostedFunction,
  OUTDATED,
  type Page,
  type PageQuery,
  type Settings,
  type WorkerLink,
} from '@berth/contracts';
import { type Prisma, PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { lockQuotas } from '../../accounts/quotas/quotas.service.ts';
import { audit } from '../../core/audit-log.ts';
import { CLUSTER, SETTINGS, WORKER } from '../../core/dependencies.ts';
import { newId } from '../../core/ids.ts';
import { noSuchFunction } from '../../core/errors.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { pageFrom } from '../../core/pages.ts';
import { type Actor, isAgent } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { DeployChecks } from '../deploy-checks.ts';
import { checkReplaces } from '../replaces.ts';
import { keptRestrictions } from '../restrictions.ts';
import { packBundle, uploadIn } from '../sources.ts';
import { urlsOf } from './addresses.ts';
import { limitsInForce, WHOLE_DAY } from './call-limits.ts';
import { checkMayChangeFunction } from '../policy/agent-limits.ts';
import { checkIsNoFilter } from '../policy/filter-functions.ts';

const ENTRY = 'function.ts';

const SHOWN = {
  id: true,
  projectId: true,
  slug: true,
  version: true,
  keyId: true,
  settings: true,
  updatedAt: true,
  keys: { select: { id: true }, orderBy: { createdAt: 'asc' } },
  counts: { where: { key: WHOLE_DAY } },
} as const;
type Row = Prisma.HostedFunctionGetPayload<{ select: typeof SHOWN }>;

/** Unchanged by a key rotation, but different for a new function with the same slug. */
const revisionOf = ({ id, version }: { id: string; version: number }) => `${id}.${version}`;

const named = ({ id: projectId }: OwnedProject, slug: string) => ({ projectId_slug: { projectId, slug } });

@Injectable()
export class Functions {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly checks: DeployChecks,
  ) {}

  async list(project: OwnedProject, query: PageQuery): Promise<Page<HostedFunction>> {
    const rows = await this.prisma.hostedFunction.findMany({
      where: { projectId: project.id, slug: { gt: query.cursor } },
      select: SHOWN,
      orderBy: { slug: 'asc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'slug', (row) => this.#present(row));
  }

  async get(project: OwnedProject, slug: string): Promise<HostedFunction> {
    return this.#present(await this.#find(this.prisma, project, slug));
  }

  async source(project: OwnedProject, slug: string): Promise<FunctionSource> {
    const row = await this.prisma.hostedFunction.findUnique({
      where: named(project, slug),
      select: { upload: true, vars: true, settings: true },
    });
    if (!row) throw noSuchFunction(slug);
    return {
      code: (await uploadIn(row.upload)).files[ENTRY] ?? '',
      vars: JSON.parse(row.vars) as FunctionSource['vars'],
      ...(JSON.parse(row.settings) as FunctionSettings),
    };
  }

  async codeOf(project: OwnedProject, slug: string): Promise<CodeRef> {
    const { keyId } = await this.#find(this.prisma, project, slug);
    return { projectId: project.id, versionId: keyId, kind: 'function' };
  }

  /** Nothing is stored until the code has been seen to start, so a bad deploy leaves the function as it was. */
  async deploy(by: Actor, project: OwnedProject, request: DeployFunction): Promise<DeployedFunction> {
    const { slug, code: source, vars, limits } = request;
    const { id: projectId, tenantId } = project;
    await this.checks.check(project, request);
    const settingsAfter = async (client: Transaction): Promise<FunctionSettings> => {
      const live = await client.hostedFunction.findUnique({
        where: named(project, slug),
        select: { id: true, version: true, settings: true },
      });
      checkReplaces(request, live && revisionOf(live));
      await checkMayChangeFunction(client, by, project, slug);
      return {
        limits,
        ...keptRestrictions(request, live ? (JSON.parse(live.settings) as FunctionSettings) : undefined),
      };
    };
    const last = await this.prisma.hostedFunction.findUnique({
      where: named(project, slug),
      select: { vars: true },
    });
    const lost = Object.keys(JSON.parse(last?.vars ?? '{}') as object).filter(
      (name) => !Object.hasOwn(vars, name),
    );
    const [keyId, byAgent, files] = [newId(), isAgent(by, project), { [ENTRY]: source }];
    const built = await this.worker.buildFunction({
      tenantId,
      projectId,
      slug,
      files,
      vars,
      keyId,
      byAgent,
      outbound_hosts: (await settingsAfter(this.prisma)).outbound_hosts,
    });
    const bundle = await packBundle(built, { files, entry: ENTRY });

    const row = await this.prisma.$transaction(async (tx) => {
      const checkQuotas = await lockQuotas(tx, tenantId, this.settings.limits);
      await this.checks.checkVariableLimits(tx, project, vars);
      const settings = await settingsAfter(tx);
      const data = {
        ...bundle,
        keyId,
        byAgent,
        vars: JSON.stringify(vars),
        settings: JSON.stringify(settings),
      };
      const { id, version } = await tx.hostedFunction.upsert({
        where: named(project, slug),
        create: { id: newId(), projectId, slug, version: 1, ...data },
        update: { version: { increment: 1 }, ...data },
        select: { id: true, version: true },
      });
      // The calls that are running on the old code may finish with its key.
      await this.#replaceKeys(tx, id, keyId, new Date(Date.now() + this.settings.limits.call_wall_ms));
      const {
        per_ip_per_minute: perMinute,
        per_ip_per_day = 0,
        per_function_per_day = 0,
      } = settings.rate_limit;
      await checkQuotas({
        adds: version === 1 ? 'functions' : undefined,
        perMinute,
        perDay: Math.max(per_ip_per_day, per_function_per_day),
      });
      await audit(tx, by, project, {
        action: 'function.deploy',
        target: `function:${slug}`,
        details: { version, key_id: keyId },
      });
      return this.#find(tx, project, slug);
    });
    await this.#retireSandboxes(row);
    return {
      ...this.#present(row),
      warnings: [
        ...built.warnings,
        ...(lost.length > 0
          ? [`The last version had ${lost.join(', ')}; this one does not. Give vars with every deploy.`]
          : []),
        ...(await this.checks.warnings(by, project, { vars, files })),
      ],
    };
  }

  async rotate(by: Actor, project: OwnedProject, slug: string): Promise<HostedFunction> {
    const keyId = newId();
    const row = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const { id } = await this.#find(tx, project, slug);
      await tx.hostedFunction.updateMany({ where: { id }, data: { keyId } });
      await this.#replaceKeys(tx, id, keyId, new Date(0));
      await audit(tx, by, project, {
        action: 'function.rotate',
        target: `function:${slug}`,
        details: { key_id: keyId },
      });
      return this.#find(tx, project, slug);
    });
    await this.#retireSandboxes(row);
    return this.#present(row);
  }

  /** Also deletes its keys and counts. Resolves to whether the function existed. */
  async delete(by: Actor, project: OwnedProject, slug: string): Promise<boolean> {
    const row = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, project.tenantId);
      const found = await tx.hostedFunction.findUnique({ where: named(project, slug), select: SHOWN });
      if (!found) return undefined;
      await checkIsNoFilter(tx, project, slug);
      await tx.hostedFunction.deleteMany({ where: { id: found.id } });
      await audit(tx, by, project, { action: 'function.delete', target: `function:${slug}` });
      return found;
    });
    if (row) await this.#retireSandboxes(row);
    return row !== undefined;
  }

  async #replaceKeys(tx: Transaction, functionId: string, id: string, endsAt: Date): Promise<void> {
    await tx.functionKey.updateMany({
      where: { functionId, OR: [{ endsAt: null }, { endsAt: { gt: endsAt } }] },
      data: { endsAt },
    });
    await tx.functionKey.createMany({ data: { id, functionId } });
  }

  /** Old sandboxes get no more calls, so any that miss the message end when idle. */
  async #retireSandboxes({ projectId, id }: Row): Promise<void> {
    await this.cluster.bus.publish(OUTDATED, { projectId, serverId: id }).catch(() => {});
  }

  async #find(client: Transaction, project: OwnedProject, slug: string): Promise<Row> {
    const row = await client.hostedFunction.findUnique({ where: named(project, slug), select: SHOWN });
    if (!row) throw noSuchFunction(slug);
    return row;
  }

  #present(row: Row): HostedFunction {
    return {
      slug: row.slug,
      ...urlsOf(row, this.settings),
      revision: revisionOf(row),
      key_id: row.keyId,
      log_key_ids: row.keys.map(({ id }) => id),
      rate_limit: limitsInForce(JSON.parse(row.settings) as FunctionSettings, this.settings.limits),
      calls_today: row.counts.find(({ endsAt }) => endsAt.getTime() > Date.now())?.count ?? 0,
      updated_at: row.updatedAt.toISOString(),
    };
  }
}

import {
  type CallInFlight,
  conflict,
  notFound,
  type Page,
  type QueueHealth,
  type RangeQuery,
  type TenantLoad,
  type Worker,
  type WorkerLink,
} from '@berth/contracts';
import { FINISHED, PrismaClient } from '@berth/db';
import { Histogram, type Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { TaskEndings } from '../calls/tasks/task-endings.ts';
import { audit, INSTALLATION } from '../core/audit-log.ts';
import { TELEMETRY, WORKER } from '../core/dependencies.ts';
import { whole } from '../core/pages.ts';
import type { Actor } from '../core/principal.ts';

const MOST_CALLS = 200;
const HOUR_MS = 3_600_000;

const named = ({ id, slug }: { id: string; slug: string }) => ({ id, slug });

@Injectable()
export class Monitoring {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    @Inject(WORKER) private readonly link: WorkerLink,
    private readonly endings: TaskEndings,
  ) {}

  /** The tenants that had calls, the busiest first. */
  async tenants({ range }: RangeQuery): Promise<Page<TenantLoad>> {
    await this.endings.record();
    await this.telemetry.flushTallies();
    const counts = await this.telemetry.charts.ofAll(range);
    const projects = [...(await this.#projects([...counts.keys()])).values()];
    const loads = Array.from(
      Map.groupBy(projects, ({ tenantId }) => tenantId).values(),
      (own): TenantLoad[] => {
        const total = new Histogram();
        const shown = own.map((project) => {
          const histogram = counts.get(project.id) as Histogram;
          total.add(histogram);
          return { ...named(project), calls: histogram.calls };
        });
        shown.sort((a, b) => b.calls - a.calls);
        return own.slice(0, 1).map(({ tenant }) => ({
          tenant: named(tenant),
          suspended: tenant.suspendedAt !== null,
          projects: shown,
          ...total.figures,
        }));
      },
    );
    return whole(loads.flat().sort((a, b) => b.calls - a.calls));
  }

  async calls(): Promise<Page<CallInFlight>> {
    const calls = await this.telemetry.open.requests(undefined, MOST_CALLS);
    const ownerOf = await this.#owners(calls.map(({ projectId }) => projectId));
    return whole(
      calls.flatMap(({ projectId, ...call }) => ownerOf(projectId).map((owner) => ({ ...call, ...owner }))),
    );
  }

  async workers(): Promise<Page<Worker>> {
    const workers = await this.link.states();
    const ownerOf = await this.#owners(
      workers.flatMap(({ sandboxes }) => sandboxes.map(({ project_id }) => project_id)),
    );
    return whole(
      workers.map((worker) => ({
        ...worker,
        sandboxes: worker.sandboxes.flatMap((sandbox) =>
          ownerOf(sandbox.project_id).map((owner) => ({ ...sandbox, ...owner })),
        ),
      })),
    );
  }

  async drain(by: Actor, id: string): Promise<void> {
    const workers = await this.link.states();
    const worker = workers.find((each) => each.id === id);
    if (!worker) throw notFound('There is no such worker. GET /v1/operations/workers lists them.');
    if (worker.state === 'draining') return;
    if (!workers.some((each) => each.id !== id && each.state === 'active'))
      throw conflict('This is the only worker that takes calls. Start another first.');
    await audit(this.prisma, by, INSTALLATION, {
      action: 'worker.drain',
      target: `worker:${id}`,
      details: { url: worker.url },
    });
    await this.link.withdraw(id);
  }

  async queue(): Promise<QueueHealth> {
    const groups = await this.prisma.task.groupBy({
      by: ['status'],
      where: {
        OR: [{ status: { notIn: FINISHED } }, { finishedAt: { gt: new Date(Date.now() - HOUR_MS) } }],
      },
      _count: true,
      _min: { dueAt: true },
    });
    const of = (wanted: string) => groups.find(({ status }) => status === wanted);
    const count = (status: string) => of(status)?._count ?? 0;
    return {
      waiting: count('waiting'),
      queued: count('queued'),
      running: count('running'),
      input_required: count('input_required'),
      longest_wait_ms: Math.max(0, Date.now() - (of('queued')?._min.dueAt?.getTime() ?? Infinity)),
      completed_last_hour: count('completed'),
      failed_last_hour: count('failed') + count('interrupted'),
    };
  }

  async #projects(ids: string[]) {
    const rows = await this.prisma.project.findMany({
      where: { id: { in: [...new Set(ids)] } },
      include: { tenant: true },
    });
    return new Map(rows.map((row) => [row.id, row]));
  }

  /** Returns a lookup of a project's and its tenant's names. It finds nothing for a deleted project. */
  async #owners(ids: string[]) {
    const projects = await this.#projects(ids);
    return (id: string) => {
      const project = projects.get(id);
      return project ? [{ project: named(project), tenant: named(project.tenant) }] : [];
    };
  }
}

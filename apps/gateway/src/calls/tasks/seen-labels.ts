import { Changes, type Cluster, CoherentCache } from '@berth/cluster';
import { type Caller, identityOf, type Settings } from '@berth/contracts';
import type { PrismaClient, TaskPolicy } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { Chores } from '../../core/chores.ts';
import { CLUSTER, PRISMA, SETTINGS, TELEMETRY } from '../../core/dependencies.ts';

/** Anonymous callers get a new id at will, so those at one address count as one. */
export const callerKeyOf = (caller: Caller) => (caller.rateKey ?? identityOf(caller)).toWellFormed();

interface InFlight {
  tenantId: string;
  callerKey: string;
  labels: string[];
}

/** The labels of the tools that each caller has called lately. The database has them, so every node agrees. */
@Injectable()
export class SeenLabels implements OnModuleInit {
  /** By tenant and caller: when each label lapses. */
  #known!: CoherentCache<Map<string, number>>;
  readonly #inFlight = new Map<string, InFlight & { calls: number }>();
  /** A label is kept for this much longer than it must be, so that a busy caller's is seldom written. */
  readonly #slackMs: number;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(PRISMA) private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly chores: Chores,
  ) {
    this.#slackMs = settings.limits.seen_ms / 10;
  }

  async onModuleInit(): Promise<void> {
    const changes = await Changes.open(this.cluster.bus, 'seen');
    this.#known = new CoherentCache(changes, { max: 100_000 }, (key) => this.#load(key));
    this.chores.repeat(
      this.#slackMs,
      () => this.#renew(),
      (err) => this.telemetry.log.warn({ err }, 'could not renew the labels of calls in flight'),
    );
  }

  async of(tenantId: string, callerKey: string): Promise<string[]> {
    const now = Date.now();
    const labels: string[] = [];
    for (const [label, until] of (await this.#known.get(`${tenantId} ${callerKey}`)) ?? [])
      if (until > now) labels.push(label);
    return labels;
  }

  async note(tenantId: string, callerKey: string, labels: string[]): Promise<void> {
    const key = `${tenantId} ${callerKey}`;
    const known = await this.#known.get(key);
    const least = Date.now() + this.settings.limits.seen_ms;
    if (labels.every((label) => (known?.get(label) ?? 0) >= least)) return;
    // In order, so that two of these cannot wait for each other.
    await this.prisma.$executeRaw`
      INSERT INTO seen_labels (tenant_id, caller_key, label, until)
      SELECT ${tenantId}, ${callerKey}, label, ${new Date(least + this.#slackMs)} FROM unnest(${labels.toSorted()}::text[]) AS label
      ON CONFLICT (tenant_id, caller_key, label) DO UPDATE SET until = greatest(seen_labels.until, excluded.until)`;
    await this.#known.invalidate(key);
  }

  /** The labels do not lapse until this is disposed of. */
  hold(tenantId: string, callerKey: string, labels: string[]): Disposable {
    const key = `${tenantId} ${labels.join()} ${callerKey}`;
    const held = this.#inFlight.get(key) ?? { tenantId, callerKey, labels, calls: 0 };
    if (held.calls++ === 0) this.#inFlight.set(key, held);
    const release = () => {
      if (--held.calls === 0) this.#inFlight.delete(key);
    };
    return { [Symbol.dispose]: release };
  }

  async #load(key: string): Promise<Map<string, number>> {
    const space = key.indexOf(' ');
    const where = { tenantId: key.slice(0, space), callerKey: key.slice(space + 1) };
    const rows = await this.prisma.seenLabel.findMany({ where, orderBy: { label: 'asc' } });
    return new Map(rows.map(({ label, until }) => [label, until.getTime()]));
  }

  async #renew(): Promise<void> {
    const tasks = await this.prisma.task.groupBy({
      by: ['tenantId', 'policy'],
      where: { status: { in: ['waiting', 'queued', 'running', 'input_required'] }, policy: { not: null } },
    });
    const ofTasks = tasks.flatMap(({ tenantId, policy }): InFlight[] => {
      const { labels } = JSON.parse(policy ?? '{}') as TaskPolicy;
      return labels ? [{ tenantId, callerKey: labels.callerKey, labels: labels.names }] : [];
    });
    for (const { tenantId, callerKey, labels } of [...this.#inFlight.values(), ...ofTasks])
      await this.note(tenantId, callerKey, labels);
  }
}

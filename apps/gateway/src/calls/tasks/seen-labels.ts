import { Changes, type Cluster, CoherentCache } from '@berth/cluster';
import { type Caller, identityOf, type Settings } from '@berth/contracts';
import { ignoreDeletedOwner, PrismaClient, type TaskPolicy } from '@berth/db';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { CLUSTER, SETTINGS } from '../../core/dependencies.ts';

/** Anonymous callers get a new id at will, so those at one address count as one. */
export const callerKeyOf = (caller: Caller) => (caller.rateKey ?? identityOf(caller)).toWellFormed();

interface InFlight {
  tenantId: string;
  callerKey: string;
  labels: string[];
}

function unexpired(known: Map<string, number> | undefined): string[] {
  const now = Date.now();
  const labels: string[] = [];
  for (const [label, until] of known ?? []) if (until > now) labels.push(label);
  return labels;
}

/** The labels of the tools that each caller has called recently. They are stored, so that all nodes agree. */
@Injectable()
export class SeenLabels implements OnModuleInit {
  /** By tenant and caller: when each label expires. */
  #known!: CoherentCache<Map<string, number>>;
  readonly #inFlight = new Map<string, InFlight & { calls: number }>();
  /** Added to a label's lifetime, so that a busy caller does not cause a write for every call. */
  readonly #slackMs: number;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(CLUSTER) private readonly cluster: Cluster,
    private readonly jobs: PeriodicJobs,
  ) {
    this.#slackMs = settings.limits.seen_ms / 10;
  }

  async onModuleInit(): Promise<void> {
    const changes = await Changes.open(this.cluster.bus, 'seen');
    this.#known = new CoherentCache(changes, { max: 100_000 }, (key) => this.#load(key));
    this.jobs.repeat(this.#slackMs, 'renew the labels of calls in flight', () => this.#renew());
  }

  /** Synchronous if the caller's labels are cached. */
  of(tenantId: string, callerKey: string): string[] | Promise<string[]> {
    const key = `${tenantId} ${callerKey}`;
    const known = this.#known.loaded(key);
    return known ? unexpired(known) : this.#known.get(key).then(unexpired);
  }

  /** Whether the cache shows that `note` would write nothing. */
  isNoted(tenantId: string, callerKey: string, labels: string[]): boolean {
    return this.#lastLongEnough(this.#known.loaded(`${tenantId} ${callerKey}`), labels);
  }

  #lastLongEnough(known: Map<string, number> | undefined, labels: string[]): boolean {
    const least = Date.now() + this.settings.limits.seen_ms;
    return labels.every((label) => (known?.get(label) ?? 0) >= least);
  }

  async note(tenantId: string, callerKey: string, labels: string[]): Promise<void> {
    const key = `${tenantId} ${callerKey}`;
    if (this.#lastLongEnough(await this.#known.get(key), labels)) return;
    const until = new Date(Date.now() + this.settings.limits.seen_ms + this.#slackMs);
    // Sorted, so that two concurrent inserts cannot deadlock.
    await this.prisma.$executeRaw`
      INSERT INTO seen_labels (tenant_id, caller_key, label, until)
      SELECT ${tenantId}, ${callerKey}, label, ${until} FROM unnest(${labels.toSorted()}::text[]) AS label
      ON CONFLICT (tenant_id, caller_key, label) DO UPDATE SET until = greatest(seen_labels.until, excluded.until)`;
    await this.#known.invalidate(key);
  }

  /** Keeps the labels from expiring until the returned function is called. */
  hold(tenantId: string, callerKey: string, labels: string[]): () => void {
    const key = `${tenantId} ${labels.join()} ${callerKey}`;
    const held = this.#inFlight.get(key) ?? { tenantId, callerKey, labels, calls: 0 };
    if (held.calls++ === 0) this.#inFlight.set(key, held);
    return () => {
      if (--held.calls === 0) this.#inFlight.delete(key);
    };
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
      await this.note(tenantId, callerKey, labels).catch(ignoreDeletedOwner);
  }
}

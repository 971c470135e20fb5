import { BerthError, type FunctionSettings, type Quotas, type Settings } from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS } from '../../core/dependencies.ts';
import { noSuchFunction } from '../../core/errors.ts';
import { networkOf } from '../../core/origins.ts';
import { suspended } from '../../core/permission-checks.ts';
import type { FunctionName } from '../../servers/functions/addresses.ts';
import { count, keysOf, limitsInForce, type Window } from '../../servers/functions/call-limits.ts';

const LARGEST_BATCH = 1000;

/** A function, as it was when a call was counted. */
export interface LiveFunction {
  id: string;
  keyId: string;
  version: number;
  tenantId: string;
  /** The project's revision. */
  revision: number;
  sampleRate: number;
  quotas: Quotas;
}

export interface Admitted {
  live: LiveFunction;
  refusal: BerthError | undefined;
}

type Waiting = PromiseWithResolvers<Admitted> & { network: string };

/**
 * Finds a function and counts its call in one transaction, under the function's row lock. So limits stay
 * exact after a crash, and a deletion applies on every node at once. Calls that arrive during a transaction
 * share the next one, so a flood uses one connection.
 */
@Injectable()
export class FunctionLimiter {
  readonly #queues = new Map<string, Waiting[]>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
  ) {}

  admit(name: FunctionName, address: string): Promise<Admitted> {
    const key = `${name.projectId} ${name.slug}`;
    const waiting = { ...Promise.withResolvers<Admitted>(), network: networkOf(address) };
    const queue = this.#queues.get(key);
    if (queue) queue.push(waiting);
    else void this.#serve(key, name, [waiting]);
    return waiting.promise;
  }

  /** For a call that `admit` counted, and that was then refused for another reason. */
  async uncount({ id }: LiveFunction, address: string): Promise<void> {
    const keys = keysOf(networkOf(address)).map(([, key]) => key);
    await this.prisma.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM functions WHERE id = ${id} FOR NO KEY UPDATE`;
      const where = { functionId: id, key: { in: keys }, count: { gt: 0 } };
      await tx.functionCount.updateMany({ where, data: { count: { decrement: 1 } } });
    });
  }

  async #serve(key: string, name: FunctionName, queue: Waiting[]): Promise<void> {
    this.#queues.set(key, queue);
    while (queue.length > 0) {
      const batch = queue.splice(0, LARGEST_BATCH);
      try {
        const { live, refusals } = await this.prisma.$transaction((tx) => this.#count(tx, name, batch));
        for (const [index, { resolve }] of batch.entries()) resolve({ live, refusal: refusals[index] });
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#queues.delete(key);
  }

  async #count(tx: Transaction, { projectId, slug }: FunctionName, batch: Waiting[]) {
    const [live] = await tx.$queryRaw<(LiveFunction & { settings: string; isSuspended: boolean })[]>`
      SELECT f.id, f.key_id AS "keyId", f.version, f.settings, p.revision, t.id AS "tenantId", t.quotas,
             coalesce((p.recording ->> 'sample_rate')::float8, 1) AS "sampleRate",
             t.suspended_at IS NOT NULL AS "isSuspended"
      FROM functions f JOIN projects p ON p.id = f.project_id JOIN tenants t ON t.id = p.tenant_id
      WHERE f.project_id = ${projectId} AND f.slug = ${slug} FOR NO KEY UPDATE OF f`;
    if (!live) throw noSuchFunction(slug);
    if (live.isSuspended) throw suspended();

    const keys = new Set(batch.flatMap(({ network }) => keysOf(network).map(([, key]) => key)));
    const stored = await tx.functionCount.findMany({
      where: { functionId: live.id, key: { in: [...keys] } },
    });
    const before = new Map<string, Window>(
      stored.map((row) => [row.key, { count: row.count, endsAt: row.endsAt.getTime() }]),
    );
    const windows = new Map(before);
    const limits = limitsInForce(JSON.parse(live.settings) as FunctionSettings, this.settings.limits);
    const refusals = batch.map(({ network }) => count(windows, network, limits, Date.now()));
    const changed = [...windows]
      .filter(([key, window]) => window !== before.get(key))
      .map(([key, window]) => ({ key, ...window }));
    if (changed.length > 0) {
      await tx.$executeRaw`
        INSERT INTO function_counts (function_id, key, count, ends_at)
        SELECT ${live.id}, key, count, to_timestamp("endsAt" / 1000)
        FROM json_to_recordset(${JSON.stringify(changed)}::json) AS r (key text, count int, "endsAt" float8)
        ON CONFLICT (function_id, key) DO UPDATE SET count = excluded.count, ends_at = excluded.ends_at`;
    }
    return { live, refusals };
  }
}

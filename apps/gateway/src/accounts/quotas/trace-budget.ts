import type { Settings } from '@berth/contracts';
import { type Database, foldChanges, keptBytes, queryOn, storageOf, type StorageUsage } from '@berth/db';
import { oneAtATime, type Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { PeriodicJobs } from '../../core/periodic-jobs.ts';
import { DATABASE, SETTINGS, TELEMETRY } from '../../core/dependencies.ts';
import { warnIfNear } from './near-quota.ts';

const PAUSE_MS = 1000;
/** Traces always keep this share of the budget, because the newest ones show why calls are refused. */
const LEAST_SHARE = 0.05;
/** This much extra is deleted, so that the next trace does not cause another deletion. */
const SLACK_SHARE = 0.01;
/** Per tenant and run. Deletions are recorded as storage changes, so the next run continues. */
const MOST_BATCHES = 10;
const VACUUM_AFTER = { freedBytes: 32 * 1024 * 1024, rows: 20_000 };
/** A vacuum blocks the embedded database, so it is followed by a pause this many times as long. */
const VACUUM_PAUSE = 10;

const excessOf = (usage: StorageUsage) =>
  usage.traces - Math.max(usage.most - keptBytes(usage), usage.most * LEAST_SHARE);

/** Keeps each tenant within `storage_bytes`, by deleting its oldest traces. Every gateway does it. */
@Injectable()
export class TraceBudget {
  readonly #onError = (err: unknown) => this.telemetry.log.error({ err }, 'could not make room for traces');
  readonly enforce = oneAtATime(() => this.#enforce(), this.#onError);
  #sinceVacuum = { freedBytes: 0, rows: 0 };
  #vacuumAt = 0;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(DATABASE) private readonly database: Database,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    jobs: PeriodicJobs,
  ) {
    jobs.repeat(PAUSE_MS, 'make room for traces', this.enforce, 'error');
  }

  async #enforce(): Promise<void> {
    const changes = await foldChanges(queryOn(this.database.pool));
    for (const { freedBytes, rows } of changes) {
      this.#sinceVacuum.freedBytes += freedBytes;
      this.#sinceVacuum.rows += rows;
    }
    if (changes.length > 0)
      for (const [tenantId, usage] of await this.#usageOf(changes.map((change) => change.tenantId))) {
        // Traces are deleted to make room, so they do not count towards the warning.
        await warnIfNear(this.database.prisma, tenantId, 'storage_bytes', keptBytes(usage), usage.most);
        if (excessOf(usage) > 0) await this.#enforceFor(tenantId, usage);
      }
    if (!this.settings.databaseUrl) await this.#vacuum();
  }

  async #enforceFor(tenantId: string, first: StorageUsage): Promise<void> {
    const projects = await this.database.prisma.project.findMany({
      where: { tenantId },
      select: { id: true },
    });
    const ids = projects.map(({ id }) => id);
    let usage: StorageUsage | undefined = first;
    for (let batches = 0; usage && excessOf(usage) > 0 && batches < MOST_BATCHES; batches++) {
      if (!(await this.telemetry.traces.dropOldest(ids, excessOf(usage) + usage.most * SLACK_SHARE))) return;
      usage = (await this.#usageOf([tenantId])).get(tenantId);
    }
  }

  #usageOf(tenantIds: string[]): Promise<Map<string, StorageUsage>> {
    return storageOf(queryOn(this.database.pool), tenantIds, this.settings.limits);
  }

  /** The embedded database has no autovacuum, so it would never reuse the space of deleted rows. */
  async #vacuum(): Promise<void> {
    const { freedBytes, rows } = this.#sinceVacuum;
    const startedAt = performance.now();
    const hasFreed = freedBytes >= VACUUM_AFTER.freedBytes;
    if (startedAt < this.#vacuumAt || !(hasFreed || rows >= VACUUM_AFTER.rows)) return;
    const traces = hasFreed ? ', traces, trace_parts, trace_packs, trace_facets, exception_groups' : '';
    await this.database.pool.query(`VACUUM storage_changes, storage_totals, task_endings${traces}`);
    this.#sinceVacuum = { freedBytes: hasFreed ? 0 : freedBytes, rows: 0 };
    this.#vacuumAt = performance.now() + VACUUM_PAUSE * (performance.now() - startedAt);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';

const STATUSES = ['waiting', 'queued'] as const;
/** Scraping needs no token, so it must not be a way to load the database. */
const FRESH_MS = 1000;
/** A scrape must not hang during a database outage, when the other metrics matter most. */
const TIMEOUT_MS = 2000;

/** By status. It is empty when it is not known. */
type Backlog = Record<string, { depth: number; oldest: number }>;
const UNKNOWN: Backlog = {};

async function readBacklog(prisma: PrismaClient): Promise<Backlog> {
  const now = new Date();
  const groups = await prisma.task.groupBy({
    by: ['status'],
    where: { OR: [{ status: 'queued' }, { status: 'waiting', dueAt: { lte: now } }] },
    _count: true,
    _min: { dueAt: true },
  });
  const backlog: Backlog = {};
  for (const status of STATUSES) {
    const group = groups.find((one) => one.status === status);
    const oldest = Math.max(0, now.getTime() - (group?._min.dueAt ?? now).getTime()) / 1000;
    backlog[status] = { depth: group?._count ?? 0, oldest };
  }
  return backlog;
}

/** The whole installation's tasks that could start. Gateways report them, since there may be no worker. */
export function measureQueue({ metrics, log }: Telemetry, prisma: PrismaClient): void {
  let latest = Promise.resolve(UNKNOWN);
  let staleAt = 0;
  function backlog(): Promise<Backlog> {
    if (performance.now() < staleAt) return latest;
    staleAt = Infinity;
    const read = readBacklog(prisma)
      .catch((err: unknown) => {
        log.debug({ err }, 'could not measure the queue');
        return UNKNOWN;
      })
      .finally(() => (staleAt = performance.now() + FRESH_MS));
    return (latest = Promise.race([read, sleep(TIMEOUT_MS, UNKNOWN, { ref: false })]));
  }
  const gauge = (name: string, help: string, figure: 'depth' | 'oldest') =>
    metrics.gaugesBy(name, help, 'status', async () =>
      Object.fromEntries(Object.entries(await backlog()).map(([status, all]) => [status, all[figure]])),
    );
  gauge('berth_queue_depth', 'Tasks that are due and have not started', 'depth');
  gauge('berth_queue_oldest_wait_seconds', 'How long the oldest of them has been due', 'oldest');
}

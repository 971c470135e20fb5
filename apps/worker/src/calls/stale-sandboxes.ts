import { repeat, type Repeating } from '@berth/cluster';
import { OUTDATED } from '@berth/contracts';
import type { SandboxPool } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';

const CHECK_MS = 5000;

/** Retires sandboxes when the bus says so. The database is asked too, so a missed message keeps no old secret in use. */
export async function retireStale(
  pool: SandboxPool,
  { cluster, database, telemetry }: WorkerDependencies,
): Promise<Repeating> {
  await cluster.bus.subscribe(OUTDATED, ({ projectId, serverId }) =>
    pool.retire(
      (lane) => lane.projectId === projectId && (serverId === undefined || lane.serverId === serverId),
    ),
  );
  async function check(): Promise<void> {
    const running = pool.running;
    if (running.length === 0) return;
    const projects = await database.prisma.project.findMany({
      where: { id: { in: [...new Set(running.map(({ lane }) => lane.projectId))] } },
      select: { id: true, revision: true },
    });
    const revisions = new Map(projects.map(({ id, revision }) => [id, revision]));
    const stale = running.filter(
      ({ lane, sandbox }) => sandbox.environment.revision !== revisions.get(lane.projectId),
    );
    pool.retire((lane) => stale.some((each) => each.lane === lane));
  }
  return repeat(CHECK_MS, check, (err) => telemetry.log.warn({ err }, 'could not look for stale sandboxes'));
}

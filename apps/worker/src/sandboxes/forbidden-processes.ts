import { repeat, type Repeating } from '@berth/cluster';
import { PROCESSES_FORBIDDEN } from '@berth/contracts';
import type { SandboxPool } from '@berth/sandbox';
import type { WorkerDependencies } from '../dependencies.ts';

const CHECK_MS = 5000;

/** Stops the processes of tenants who may not run any, without waiting for calls. Polling catches those that were starting. */
export async function watchForbiddenProcesses(
  { database, cluster, telemetry }: WorkerDependencies,
  pool: SandboxPool,
): Promise<Repeating> {
  const failed = (err: unknown) => telemetry.log.warn({ err }, 'could not look for forbidden processes');
  async function check(): Promise<void> {
    // Isolates have no `frozen` status.
    const processes = pool.running.filter(({ sandbox }) => sandbox.status.frozen !== undefined);
    if (processes.length === 0) return;
    const forbidden = await database.prisma.tenant.findMany({
      where: { id: { in: [...new Set(processes.map(({ lane }) => lane.tenantId))] }, runsProcesses: false },
      select: { id: true },
    });
    const ending = new Set(
      processes
        .filter(({ lane }) => forbidden.some(({ id }) => id === lane.tenantId))
        .map(({ sandbox }) => sandbox),
    );
    pool.retire(
      (_lane, sandbox) => sandbox !== undefined && ending.has(sandbox),
      'the operator forbade its tenant to run processes',
    );
    await Promise.all([...ending].map((sandbox) => sandbox.stop()));
  }
  await cluster.bus.subscribe(PROCESSES_FORBIDDEN, () => void check().catch(failed));
  return repeat(CHECK_MS, check, failed);
}

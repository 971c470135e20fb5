import { Prisma, type PrismaClient, retryOnOutage } from '@berth/db';

const BATCH_BYTES = 4_000_000;
const OUTAGE_MS = 60_000;

/** One large deletion could need more write-ahead log than a nearly full disk can hold. */
export async function inBatches(
  remove: (limit: number) => Promise<{ count: number }>,
  batch = 25,
): Promise<void> {
  while ((await remove(batch)).count === batch);
}

/** Deletes the large rows of a server or a project in batches, so that the final deletion is small. */
export function deleteBulk(prisma: PrismaClient, projectId: string, serverId?: string): Promise<void> {
  // On a full disk the embedded database may restart while it cleans up after the first batches.
  const givesUpAt = performance.now() + OUTAGE_MS;
  return retryOnOutage(
    () => deleteRest(prisma, projectId, serverId),
    () => performance.now() > givesUpAt,
  );
}

async function deleteRest(prisma: PrismaClient, projectId: string, serverId?: string): Promise<void> {
  const deleteBySize = async (table: string, size: string) => {
    const bytes = Prisma.raw(`${size} + coalesce(octet_length(reply), 0)`);
    while (
      await prisma.$executeRaw`
        DELETE FROM ${Prisma.raw(table)} WHERE ctid = ANY (ARRAY(SELECT place FROM (
          SELECT ctid AS place, sum(${bytes}) OVER (ROWS UNBOUNDED PRECEDING) - (${bytes}) AS ahead FROM ${Prisma.raw(table)}
          WHERE project_id = ${projectId} AND server_id = coalesce(${serverId ?? null}, server_id) LIMIT 500
        ) batch WHERE ahead < ${BATCH_BYTES}))`
    );
  };
  const server = { projectId, id: serverId };
  await deleteBySize('tasks', 'octet_length(request) + state_bytes');
  await inBatches((limit) => prisma.version.deleteMany({ where: { server, liveOf: null }, limit }), 1);
  await deleteBySize('keyed_calls', '0');
  if (serverId) return;
  await inBatches((limit) => prisma.server.deleteMany({ where: server, limit }), 1);
  await inBatches((limit) => prisma.hostedFunction.deleteMany({ where: { projectId }, limit }), 1);
}

import type { Prisma, Transaction } from '@berth/db';
import { noSuchServer } from './errors.ts';

export const WITH_TENANT = { tenant: { select: { id: true, slug: true } } } as const;
export type OwnedProject = Prisma.ProjectGetPayload<{ include: typeof WITH_TENANT }>;

export async function findServer(
  client: Transaction,
  { id: projectId }: OwnedProject,
  slug: string,
): Promise<Prisma.ServerGetPayload<object>> {
  const server = await client.server.findUnique({ where: { projectId_slug: { projectId, slug } } });
  if (!server) throw noSuchServer(slug);
  return server;
}

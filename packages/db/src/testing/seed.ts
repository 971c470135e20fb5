import { randomUUID } from 'node:crypto';
import type { PrismaClient } from '../generated/client.ts';

/** A new tenant with one project, server and version: the least that a task can belong to. It cannot run. */
export async function seedProject(prisma: PrismaClient) {
  const [tenantId, projectId, serverId, versionId] = [randomUUID(), randomUUID(), randomUUID(), randomUUID()];
  await prisma.tenant.create({ data: { id: tenantId, slug: tenantId } });
  await prisma.project.create({ data: { id: projectId, tenantId, slug: 'main' } });
  await prisma.server.create({ data: { id: serverId, projectId, slug: 'echo', lastVersion: 1 } });
  await prisma.version.create({
    data: {
      id: versionId,
      serverId,
      number: 1,
      settings: '{}',
      manifest: '{}',
      summary: '{}',
      kind: 'code',
      vars: '{}',
      createdBy: 'test',
    },
  });
  return { tenantId, projectId, serverId, versionId };
}

import { conflict } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import type { OwnedProject } from '../../core/owned-project.ts';

export async function serverFilteredBy(
  client: Transaction,
  project: OwnedProject,
  slug: string,
): Promise<string | undefined> {
  const server = await client.server.findFirst({
    where: { projectId: project.id, policy: { path: ['filters'], array_contains: [{ function: slug }] } },
    select: { slug: true },
  });
  return server?.slug;
}

/** Deleting a filter function would make every call that it filters fail. */
export async function checkIsNoFilter(
  client: Transaction,
  project: OwnedProject,
  slug: string,
): Promise<void> {
  const server = await serverFilteredBy(client, project, slug);
  if (server)
    throw conflict(`"${slug}" is a filter of "${server}". Take it out of that server's policy first.`);
}

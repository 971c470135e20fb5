import { OAuthSettings, Recording } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import type { Policy } from '@berth/contracts';

export const WITH_PROJECT = { project: { include: { tenant: true } } } as const;
export type StoredConnection = Prisma.ConnectionGetPayload<{ include: typeof WITH_PROJECT }>;

export const oauthOf = ({ oauth }: Pick<StoredConnection, 'oauth'>) =>
  oauth ? OAuthSettings.parse(oauth) : null;

export const isRecorded = ({ project }: StoredConnection) =>
  Recording.parse(project.recording).capture_connected;

/** Unique to each connection, so that one service cannot pose as another. It is known before the connection exists. */
export const redirectUriOf = (publicUrl: string, { projectId, name }: { projectId: string; name: string }) =>
  `${publicUrl}/console/connected/${projectId}/${name}`;

/** Returns a function that gives the fields which the owner's and the person's view of a connection share. */
export async function describer(
  client: Transaction,
  connections: StoredConnection[],
  isShown: (project: { id: string; tenantId: string }, policy: Policy) => boolean = () => true,
) {
  const projectId = { in: [...new Set(connections.map((each) => each.projectId))] };
  const rows = await client.server.findMany({
    where: {
      projectId,
      liveVersion: { OR: [{ connections: { isEmpty: false } }, { members: { isEmpty: false } }] },
    },
    select: {
      project: { select: { id: true, tenantId: true } },
      slug: true,
      policy: true,
      liveVersion: { select: { connections: true, members: true } },
    },
    orderBy: { slug: 'asc' },
  });
  const byProject = Map.groupBy(
    rows.filter(({ project, policy }) => isShown(project, policy as Policy)),
    (row) => row.project.id,
  );
  return ({ id, name, oauth, hosts, help, revision, ...connection }: StoredConnection) => {
    const all = byProject.get(connection.projectId) ?? [];
    const direct = new Set(
      all.filter(({ liveVersion }) => liveVersion?.connections.includes(name)).map(({ slug }) => slug),
    );
    const servers = all
      .filter(
        ({ slug, liveVersion }) =>
          direct.has(slug) || liveVersion?.members.some((member) => direct.has(member)),
      )
      .map(({ slug }) => slug);
    return { id, name, type: oauth ? ('oauth' as const) : ('key' as const), hosts, help, revision, servers };
  };
}

import { statusOf } from '@berth/connections';
import {
  type AsShown,
  forbidden,
  holdsScope,
  invalid,
  notFound,
  type OwnConnection,
  type Page,
  type PageQuery,
  type SetOwnCredential,
} from '@berth/contracts';
import { type Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { pageFrom } from '../../core/pages.ts';
import {
  callerOf,
  isAllowed,
  type Principal,
  reachedProjects,
  reachedTenants,
  reachesProject,
  type SignedIn,
} from '../../core/principal.ts';
import { CredentialWriter, hasChanged } from './credential-writer.ts';
import { describer, isRecorded, oauthOf, type StoredConnection, WITH_PROJECT } from './stored-connection.ts';

const ALL = { limit: 1000 };

@Injectable()
export class OwnConnections {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly writer: CredentialWriter,
  ) {}

  /** An operator can access every tenant, but is shown only those where they are a member or have connected. */
  list(by: SignedIn, query: PageQuery): Promise<Page<OwnConnection>> {
    const OR = [
      { project: { tenantId: { in: [...by.tenants.keys()] }, AND: [reachedProjects(by)] } },
      { credentials: { some: { personId: by.id } } },
    ];
    return this.#page(by, { OR, project: { tenantId: reachedTenants(by) } }, query, true);
  }

  /** The connections that a server or its members use. The person's access must have been checked already. */
  async ofServer(person: Principal, serverId: string): Promise<OwnConnection[]> {
    const server = await this.prisma.server.findUnique({
      where: { id: serverId },
      select: { projectId: true, slug: true },
    });
    if (!server) return [];
    const { data } = await this.#page(person, { projectId: server.projectId }, ALL);
    return data.filter(({ servers }) => servers.includes(server.slug));
  }

  async inTenant(person: Principal, tenantId: string): Promise<OwnConnection[]> {
    return (await this.#page(person, { project: { tenantId, AND: [reachedProjects(person)] } }, ALL)).data;
  }

  async get(by: SignedIn, id: string, shown: AsShown = {}): Promise<OwnConnection> {
    await this.asShown(by, id, shown);
    return (await this.#page(by, { id }, ALL)).data[0] as OwnConnection;
  }

  async connect(by: SignedIn, id: string, { value, ...shown }: SetOwnCredential): Promise<OwnConnection> {
    const connection = await this.asShown(by, id, shown);
    if (value === undefined && (await this.get(by, id)).status === 'unconfirmed')
      await this.writer.confirm(by, connection);
    else if (connection.oauth)
      throw invalid('This connection takes no key. Connect by signing in at the service, from the console.');
    else if (value === undefined)
      throw invalid('value: is needed.', { errors: [{ field: 'value', message: 'is needed' }] });
    else await this.writer.store(by, connection, { personId: by.id }, { access: value });
    return await this.get(by, id);
  }

  async disconnect(by: SignedIn, id: string): Promise<void> {
    await this.writer.delete(by, await this.asShown(by, id), { personId: by.id });
  }

  /** Throws unless this person may use the connection, and it has not changed since they were shown it. */
  async asShown(by: SignedIn, id: string, shown: AsShown = {}): Promise<StoredConnection> {
    if ((shown.for ?? by.id) !== by.id)
      throw forbidden(
        `This link was made for someone else, and you are signed in as ${by.name}. Use the link that your own client gives you.`,
      );
    const row = await this.prisma.connection.findFirst({
      // Someone who has lost their role in the project can still disconnect.
      where: {
        id,
        project: { tenantId: reachedTenants(by) },
        OR: [{ project: reachedProjects(by) }, { credentials: { some: { personId: by.id } } }],
      },
      include: WITH_PROJECT,
    });
    if (!row) throw notFound('There is no such connection, or you have no role in its project.');
    if ((shown.revision ?? row.revision) !== row.revision || (shown.is_recorded === false && isRecorded(row)))
      throw hasChanged();
    return row;
  }

  async #page(
    person: Principal,
    where: Prisma.ConnectionWhereInput,
    query: PageQuery,
    hidesUnusable = false,
  ): Promise<Page<OwnConnection>> {
    const rows = await this.prisma.connection.findMany({
      where: { AND: [where, { id: { gt: query.cursor } }] },
      include: { ...WITH_PROJECT, credentials: { where: { personId: person.id } } },
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    const describe = await describer(
      this.prisma,
      rows,
      (project, policy) => reachesProject(person, project) && isAllowed(policy, callerOf(person, project)),
    );
    const page = pageFrom(rows, query, 'id', (row) => {
      const {
        project,
        credentials: [own],
      } = row;
      const oauth = oauthOf(row);
      return {
        ...describe(row),
        tenant: project.tenant.slug,
        project: project.slug,
        signs_in_at: oauth && new URL(oauth.authorization_url).host,
        scopes: oauth?.scopes ?? [],
        is_recorded: isRecorded(row),
        status: statusOf(own, project.recording),
        connected_at: own?.connectedAt.toISOString() ?? null,
      };
    });
    // A connection's name and hosts would reveal a server that is hidden from this person.
    const isOfUse = (row: (typeof rows)[number]) =>
      row.credentials.length > 0 ||
      describe(row).servers.length > 0 ||
      holdsScope(callerOf(person, row.project).scopes, 'read');
    const hidden = new Set(rows.filter((row) => hidesUnusable && !isOfUse(row)).map(({ id }) => id));
    return { ...page, data: page.data.filter(({ id }) => !hidden.has(id)) };
  }
}

import { type Caller, type Failure, identityOf } from '@berth/contracts';
import type { PrismaClient } from '@berth/db';
import type { Credentials } from './credentials.ts';

/** A connection at which a caller has no credential that works. */
export interface MissingAccount {
  connection: string;
  message: string;
  /** Where a person can connect. It signs nobody in, and works only for them. */
  url?: string;
}

/** Says what a caller must do before they can use a server. */
export class ConnectionLinks {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly credentials: Credentials,
    private readonly publicUrl: string,
  ) {}

  static failureOf = (missing: MissingAccount[]): Failure => ({
    code: 'connection_required',
    message: missing
      .map(({ message, url }) =>
        url ? `${message} Ask the user to open ${url} and then try again.` : message,
      )
      .join('\n'),
  });

  /** Needs no query if the caller's credentials are cached. */
  async missingFor(projectId: string, connections: string[], caller: Caller): Promise<MissingAccount[]> {
    const holder = identityOf(caller);
    const missing: MissingAccount[] = [];
    for (const connection of connections)
      if (!(await this.credentials.has({ projectId, connection, holder })))
        missing.push({ connection, ...(await this.#explain(projectId, connection, caller)) });
    return missing;
  }

  async #explain(
    projectId: string,
    name: string,
    { kind, id }: Caller,
  ): Promise<Omit<MissingAccount, 'connection'>> {
    const row = await this.prisma.connection.findUnique({
      where: { projectId_name: { projectId, name } },
      select: { id: true },
    });
    if (!row)
      return {
        message: `This server needs the connection "${name}", which its project does not have. An owner or a developer can define it: berth connections set ${name}`,
      };
    const needs = `This server uses each caller's own account at "${name}"`;
    if (kind === 'person')
      return {
        message: `${needs}, which is not connected, or has to be connected again.`,
        url: `${this.publicUrl}/console/connect/${row.id}?for=${id}`,
      };
    return {
      message:
        kind === 'token'
          ? `${needs}, and this token has no credential that works there. An owner or a developer can set one: berth connections set-token ${name} ${id}`
          : `${needs}. Sign in to Berth as a member of its tenant, or use a token that has a credential there.`,
    };
  }
}

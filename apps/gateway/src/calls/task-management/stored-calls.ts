import { BerthError, type CallRequest, type Caller, holdsScope } from '@berth/contracts';
import { PrismaClient, requestOf, type TaskPolicy } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { loadToken } from '../../accounts/access/credentials.ts';
import { rightsOfPerson } from '../../accounts/access/member-rights.ts';
import { hasExpired } from '../../accounts/access/authenticator.ts';
import { noSuchServer, serverPaused } from '../../core/errors.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { inGroups, mayEnterProject, scopesAt, scopesIn } from '../../core/principal.ts';
import { isChosenTool, type LiveServer, routeOf } from '../../servers/live-server.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';
import { policyRefusal } from '../../servers/who-may-use.ts';
import { toolPolicyOf } from '../../servers/policy/tool-policy.ts';

type Owner = Pick<OwnedProject, 'id' | 'tenantId'>;

interface Row {
  request: string;
  callerId: string;
  tool: string;
  policy: string | null;
  version: { server: { slug: string } };
}

export interface StoredCall {
  server: LiveServer;
  /** The server that the caller called. Undefined if that was a composed server which no longer has this member. */
  entryServer: LiveServer | undefined;
  /** With the name that callers now have for the tool, and the groups that the caller is in now. */
  request: CallRequest;
}

/** Makes a task's call ready to go through the pipeline again, for a retry or an approval. */
@Injectable()
export class StoredCalls {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly live: LiveServers,
  ) {}

  /** Uses the live version, unless `number` is given. Throws `denied_by_policy` if a policy now refuses the call. */
  async of(project: OwnedProject, row: Row, number: number | undefined): Promise<StoredCall> {
    const { slug } = row.version.server;
    const server = await this.live.atVersion(routeOf(project, slug), number);
    if (!server) throw noSuchServer(slug);
    const request = requestOf(row);
    const caller = await this.withCurrentGroups(project, request.caller);
    const { through } = JSON.parse(row.policy ?? '{}') as TaskPolicy;
    const entryServer = await this.live.at(routeOf(project, through ?? slug));
    const member = entryServer?.members?.find((each) => each.server.id === server.id);
    const refusal = entryServer && member && policyRefusal(entryServer, caller);
    if (refusal) throw refusal;
    if (member && entryServer?.paused) throw serverPaused(entryServer.slug);
    const name = shapesOf(server).shownName(row.tool);
    const chosen = member?.choice.tools && new Set(member.choice.tools);
    const asMember = { ...server, within: member?.server.within };
    if (
      name === undefined ||
      !isChosenTool(server, chosen, name) ||
      !toolPolicyOf(asMember, row.tool).isOfferedTo(caller)
    )
      throw new BerthError('denied_by_policy', `The tool ${row.tool} is no longer offered.`);
    return {
      server: asMember,
      entryServer: through && !member ? undefined : entryServer,
      request: { ...request, caller, params: { ...request.params, name } },
    };
  }

  /** The caller, limited to the scopes that they still hold. Undefined if they have lost all access to the server. */
  async currentCaller(project: Owner, entryServer: LiveServer, caller: Caller): Promise<Caller | undefined> {
    const { auth, identity_provider } = entryServer.settings;
    if (caller.kind === 'operator') return caller;
    if (caller.kind === 'anonymous') return auth === 'none' ? caller : undefined;
    // An external caller's access cannot be checked again, so only the issuer is compared.
    if (caller.kind === 'external')
      return identity_provider && caller.identity?.endsWith(` ${identity_provider.issuer}`)
        ? caller
        : undefined;
    const held = await (caller.kind === 'token'
      ? this.#scopesOfToken(project, caller.id)
      : this.#scopesOfPerson(project, caller.id));
    if (!held) return undefined;
    const both = [...caller.scopes, ...held].filter(
      (scope) => holdsScope(held, scope) && holdsScope(caller.scopes, scope),
    );
    return { ...caller, scopes: [...new Set(both)] };
  }

  async #scopesOfToken(project: Owner, id: string): Promise<string[] | undefined> {
    const token = await this.prisma.token.findFirst({
      where: { id, tenantId: project.tenantId },
      select: { hash: true },
    });
    const principal = token && (await loadToken(this.prisma, token.hash));
    return principal && !hasExpired(principal) ? scopesIn(principal, project) : undefined;
  }

  async #scopesOfPerson(project: Owner, id: string): Promise<string[] | undefined> {
    const rights = await rightsOfPerson(this.prisma, project.tenantId, id);
    return rights && mayEnterProject(rights, project.id) ? scopesAt(rights, project.id) : undefined;
  }

  /** A person may have left the group that gave them access. An external caller's groups cannot be read again. */
  async withCurrentGroups({ tenantId }: Owner, caller: Caller): Promise<Caller> {
    if (caller.kind !== 'person') return caller;
    const { groups: _before, ...person } = caller;
    return inGroups(person, (await rightsOfPerson(this.prisma, tenantId, caller.id))?.groups);
  }
}

import type { IncomingMessage } from 'node:http';
import { BerthError, forbidden, holdsScope } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import type { Access } from '../../accounts/access/grant-access.ts';
import { TELEMETRY } from '../../core/dependencies.ts';
import { MANAGEMENT_ROUTE, MANAGEMENT_SCOPES } from '../../core/management-identity.ts';
import { RESOURCE_METADATA, serverPath, TEAM_PATH } from '../../core/paths.ts';
import { refusalHeaders } from '../../core/problems.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import { Grants } from './grants.service.ts';
import { isForServers, requiredScopes, scopesToAsk } from './resource-types/servers.ts';
import { Resources } from './resources.ts';

/** Adds to a 401 the scopes that a client should ask for. */
export function withChallenge(error: unknown, server: LiveServer | undefined): unknown {
  if (!(error instanceof BerthError) || error.code !== 'unauthenticated') return error;
  const scopes =
    server?.route === MANAGEMENT_ROUTE ? MANAGEMENT_SCOPES : scopesToAsk(server, requiredScopes(server));
  return new BerthError(error.code, error.message, { scopes });
}

/** Builds the `WWW-Authenticate` challenges that tell a refused client which token to get. */
@Injectable()
export class Challenges {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly resources: Resources,
    private readonly grants: Grants,
  ) {}

  headers(refusal: BerthError, route: string, { headers }: IncomingMessage, server: LiveServer | undefined) {
    if (refusal.status !== 401 && refusal.status !== 403) return refusalHeaders(refusal);
    return refusalHeaders(refusal, {
      ...(refusal.status === 401 && headers.authorization && { error: 'invalid_token' }),
      scope: scopesToAsk(server, refusal.details.scopes ?? []).join(' '),
      resource_metadata: this.resources.urlOf(RESOURCE_METADATA + serverPath(route)),
    });
  }

  /** The error for an OAuth client. It carries a scope challenge only if authorizing again could grant the scopes. */
  async stepUp(error: unknown, { holder, caller, issued, serverId, path }: Access): Promise<unknown> {
    if (!(error instanceof BerthError) || error.code !== 'insufficient_scope') return error;
    const needed = error.details.scopes;
    if (!needed) return error;
    // At a tenant's one URL, a grant has all that its holder has at each server.
    const isWhole = TEAM_PATH.test(path);
    const beyond = needed.filter((scope) => (isWhole ? scope !== 'mcp' : !holdsScope(holder.scopes, scope)));
    if (beyond.length > 0) {
      const who =
        holder.kind === 'person'
          ? "you do not hold. One of the tenant's owners can change that"
          : "the client's token does not hold";
      return forbidden(`This needs scopes that ${who}. Missing: ${beyond.join(', ')}.`);
    }
    const own = needed.filter((scope) => serverId && !isForServers(scope));
    if (own.length > 0)
      return forbidden(
        `This needs ${own.join(', ')}, which OAuth never grants for a server. Use a Berth token.`,
      );
    // Some clients request only the scopes in the challenge, and would lose those that they have.
    const scopes = [...new Set([...caller.scopes, ...needed])];
    await this.grants
      .noteStepUp(issued.grantId, needed)
      .catch((err: unknown) => this.telemetry.log.error({ err }, 'could not note a step-up'));
    return new BerthError(error.code, error.message, { scopes });
  }
}

import { type BerthError, type Caller, identityOf, TRACE_ID_HEADER } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { INSTALLATION } from '../../core/audit-log.ts';
import { MANAGEMENT_ROUTE } from '../../core/management-identity.ts';
import { Origins } from '../../core/origins.ts';
import { serverPath } from '../../core/paths.ts';
import { Refusals } from '../../core/refusals.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import type { AuthenticatedRequest } from './callers.ts';
import type { Exchange } from './exchange.ts';

function authorOf(caller: Caller) {
  const { kind, name, email } = caller;
  if (kind === 'anonymous') return undefined;
  return { actor: kind === 'operator' ? kind : `${kind}:${identityOf(caller)}`, name: email ?? name };
}

@Injectable()
export class RefusedRequests {
  constructor(
    private readonly servers: LiveServers,
    private readonly origins: Origins,
    private readonly refusals: Refusals,
  ) {}

  /** Call it before answering, so that the answer names the trace. */
  note(
    route: string,
    authenticated: AuthenticatedRequest | undefined,
    exchange: Exchange,
    { status, code }: BerthError,
  ): void {
    if (status !== 401 && status !== 403) return;
    const origin = this.origins.of(exchange.request, 'mcp');
    origin.traceId = String((exchange.headers[TRACE_ID_HEADER] ??= origin.traceId));
    const record = (server: AuthenticatedRequest['server'] | undefined) =>
      this.refusals.record({
        place: server?.isBuiltIn
          ? {
              tenantId:
                authenticated?.principal?.tenants.keys().next().value ?? (server.project.tenantId || null),
            }
          : (server?.project ?? INSTALLATION),
        principal: authenticated && authorOf(authenticated.caller),
        origin,
        target:
          server?.isBuiltIn || route === MANAGEMENT_ROUTE
            ? `route:${serverPath(route)}`
            : `server:${server?.slug ?? 'unknown'}`,
        reason: code,
      });
    if (authenticated) record(authenticated.server);
    else this.servers.at(route).then(record, () => record(undefined));
  }
}

import { type BerthError, type Caller, identityOf, TRACE_ID_HEADER } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import { Origins } from '../access/origins.ts';
import { INSTALLATION } from '../audit/audit-log.ts';
import { Refusals } from '../audit/refusals.ts';
import { MANAGEMENT_ROUTE } from '../management/identity.ts';
import { MANAGEMENT_PATH } from '../oauth/paths.ts';
import { LiveServers } from '../servers/live-servers.ts';
import type { Visit } from './callers.ts';
import type { Exchange } from './exchange.ts';

function authorOf(caller: Caller) {
  const { kind, name, email } = caller;
  if (kind === 'anonymous') return undefined;
  return { actor: kind === 'operator' ? kind : `${kind}:${identityOf(caller)}`, name: email ?? name };
}

/** Audits the refusals of access at servers' URLs. */
@Injectable()
export class RefusedVisits {
  constructor(
    private readonly servers: LiveServers,
    private readonly origins: Origins,
    private readonly refusals: Refusals,
  ) {}

  /** Call it before answering, so that the answer names the trace. */
  note(route: string, visit: Visit | undefined, exchange: Exchange, { status, code }: BerthError): void {
    if (status !== 401 && status !== 403) return;
    const origin = this.origins.of(exchange.request, 'mcp');
    origin.traceId = String((exchange.headers[TRACE_ID_HEADER] ??= origin.traceId));
    const record = (server: Visit['server'] | undefined) =>
      this.refusals.record({
        place: server?.own
          ? { tenantId: visit?.principal?.tenants.keys().next().value ?? null }
          : (server?.project ?? INSTALLATION),
        principal: visit && authorOf(visit.caller),
        origin,
        target:
          route === MANAGEMENT_ROUTE ? `route:${MANAGEMENT_PATH}` : `server:${server?.slug ?? 'unknown'}`,
        reason: code,
      });
    if (visit) record(visit.server);
    else this.servers.at(route).then(record, () => record(undefined));
  }
}

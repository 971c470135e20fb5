/** The settings that protect a server or a function. None is lifted unless someone asks for that. */
import { coversPattern, type DeploySettings, stateOf } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { connectionsOf } from '@berth/server-model';
import { detailsOf } from './servers.service.ts';
import { scopesOf, type VersionOffer } from './live-server.ts';

interface Restrictions<Limit extends string> {
  outbound_hosts?: string[];
  rate_limit: Partial<Record<Limit, number>>;
}

interface Asked<Limit extends string> {
  outbound_hosts?: string[] | null;
  rate_limit?: Partial<Record<Limit, number | null>> | null;
}

/** What a deploy leaves out stays as it is, and `null` lifts it. */
export function keptRestrictions<Limit extends string>(
  { outbound_hosts, rate_limit }: Asked<Limit>,
  live: Restrictions<Limit> | undefined,
) {
  const limits = rate_limit === null ? [] : Object.entries({ ...live?.rate_limit, ...rate_limit });
  return {
    outbound_hosts: outbound_hosts === null ? undefined : (outbound_hosts ?? live?.outbound_hosts),
    rate_limit: Object.fromEntries(limits.filter(([, limit]) => limit)) as Restrictions<Limit>['rate_limit'],
  };
}

/** The versions that a server's restrictions are read from. */
export interface InForce {
  live: VersionOffer;
  /** The live version, or if that has no sandbox, the newest version that had one. */
  sandboxed: VersionOffer | undefined;
}

export async function restrictionsInForce(
  client: Transaction,
  live: Prisma.VersionGetPayload<object>,
): Promise<InForce> {
  const details = detailsOf(live);
  if (live.members.length === 0) return { live: details, sandboxed: details };
  const sandboxed = await client.version.findFirst({
    where: { serverId: live.serverId, members: { isEmpty: true } },
    orderBy: { number: 'desc' },
  });
  return { live: details, sandboxed: sandboxed ? detailsOf(sandboxed) : undefined };
}

export function keptServerRestrictions(
  asked: Pick<DeploySettings, 'outbound_hosts' | 'rate_limit' | 'scopes' | 'state'>,
  inForce: InForce | undefined,
  hasSandbox: boolean,
) {
  const { outbound_hosts, state } = (hasSandbox && inForce?.sandboxed?.settings) || {};
  const before = { outbound_hosts, rate_limit: inForce?.live.settings.rate_limit ?? {} };
  const keptState = asked.state === undefined && state === 'per_caller' ? state : undefined;
  const scopes = asked.scopes === undefined ? inForce?.live.settings.scopes : (asked.scopes ?? undefined);
  return { ...keptRestrictions(asked, before), scopes, state: asked.state ?? keptState };
}

/** The ways in which `next` would widen inbound or outbound access. Each completes "it would …". */
export function widenings({ live, sandboxed }: InForce, next: VersionOffer, hasSandbox: boolean): string[] {
  const [before, after] = [live.settings, next.settings];
  const found: string[] = [];
  if (after.auth === 'none' && before.auth !== 'none') found.push('make the server public');
  const issuer = after.identity_provider?.issuer;
  if (issuer && issuer !== before.identity_provider?.issuer) found.push(`accept the tokens of ${issuer}`);
  const dropped = before.scopes?.filter((scope) => !scopesOf(next.manifest, after).includes(scope)) ?? [];
  if (dropped.length > 0) found.push(`no longer require ${dropped.join(', ')}`);
  const unused = connectionsOf(before).filter((name) => !connectionsOf(after).includes(name));
  if (unused.length > 0) found.push(`no longer use each caller's own account at ${unused.join(', ')}`);
  const limit = before.rate_limit.per_caller_per_minute;
  if (limit && (after.rate_limit.per_caller_per_minute ?? Infinity) > limit)
    found.push(`lift the limit of ${limit} requests a minute`);
  if (!hasSandbox || !sandboxed) return found;

  const allowed = sandboxed.settings.outbound_hosts;
  const gained =
    allowed && (after.outbound_hosts?.filter((host) => !coversPattern(allowed, host)) ?? ['any public host']);
  if (gained?.length) found.push(`let its code reach ${gained.join(', ')}`);
  // Kinds have different default states, so a change counts only if either version sets `state`.
  const isChosen = after.state !== undefined || sandboxed.settings.state !== undefined;
  if (
    isChosen &&
    stateOf(sandboxed.settings, sandboxed.manifest) === 'per_caller' &&
    stateOf(after, next.manifest) !== 'per_caller'
  )
    found.push('have its callers share a process');
  return found;
}

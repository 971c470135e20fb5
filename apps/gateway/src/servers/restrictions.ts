/** The settings that protect a server or a function. None is lifted unless someone asks for that. */
import {
  coversPattern,
  type DeploySettings,
  type Manifest,
  type ServerSettings,
  stateOf,
} from '@berth/contracts';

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

export function keptServerRestrictions(
  asked: Pick<DeploySettings, 'outbound_hosts' | 'rate_limit' | 'state'>,
  live: ServerSettings | undefined,
  hasSandbox: boolean,
) {
  // Without a sandbox, only the rate limit is there to keep.
  const before = live && !hasSandbox ? { rate_limit: live.rate_limit, state: undefined } : live;
  const keptState = asked.state === undefined && before?.state === 'per_caller' ? before.state : undefined;
  return { ...keptRestrictions(asked, before), state: asked.state ?? keptState };
}

interface Served {
  settings: ServerSettings;
  manifest: Manifest;
}

/** How `next` would let more in or out than `live` does. Each completes "it would …". */
export function widenings(live: Served, next: Served, hasSandbox: boolean): string[] {
  const [before, after] = [live.settings, next.settings];
  const found: string[] = [];
  if (after.auth === 'none' && before.auth !== 'none') found.push('make the server public');
  const issuer = after.identity_provider?.issuer;
  if (issuer && issuer !== before.identity_provider?.issuer) found.push(`accept the tokens of ${issuer}`);
  if (!hasSandbox) return found;

  const allowed = before.outbound_hosts;
  const gained =
    allowed && (after.outbound_hosts?.filter((host) => !coversPattern(allowed, host)) ?? ['any public host']);
  if (gained?.length) found.push(`let its code reach ${gained.join(', ')}`);
  // Between kinds the defaults differ, and each is right for its own code.
  const isChosen = after.state !== undefined || before.state !== undefined;
  if (
    isChosen &&
    stateOf(before, live.manifest) === 'per_caller' &&
    stateOf(after, next.manifest) !== 'per_caller'
  )
    found.push('have its callers share a process');
  return found;
}

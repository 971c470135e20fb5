import { type Caller, type IdentityProvider, Label, Scope, unauthenticated } from '@berth/contracts';
import { Changes, CoherentCache } from '@berth/cluster';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { errors, type JWTPayload, jwtVerify } from 'jose';
import { LRUCache } from 'lru-cache';
import { addressIn } from '../../../accounts/identity-providers/claims.ts';
import { serverPath } from '../../../core/paths.ts';
import { externalIdentity, inGroups } from '../../../core/principal.ts';
import { isSameIssuer, issuerFor, subjectOf } from '../../../core/provider-metadata.ts';
import { hashToken } from '../../../core/token-text.ts';
import { callerAt } from '../../../servers/caller-ids.ts';
import type { LiveServer } from '../../../servers/live-server.ts';
import { withMcp } from '../resource-types/servers.ts';
import { Resources } from '../resources.ts';
import { Issuers } from '../issuers/issuers.ts';
import { INSTALLATION_PROVIDER, isClaimedBy, providerOf } from '../../../accounts/access/member-rights.ts';
import { claimAt, groupsIn } from '../../../accounts/identity-providers/groups.ts';
import { subject } from '../../../core/access-changes.ts';

const VERIFIED_MS = 60_000;
/** A provider's clock may be ahead of ours. Expiry gets no such allowance. */
const CLOCK_SKEW_SECONDS = 30;

interface Verified {
  caller: Caller;
  dependsOn: string[];
  /** Berth is not told of revocations, so only the token's expiry ends a stream. */
  expiresAt: number;
  claims: JWTPayload;
}

export const isJwtShaped = (token: string) => token.startsWith('eyJ') && token.split('.').length === 3;

const refused = (reason: string) =>
  unauthenticated(`The identity provider's token is not valid here: ${reason}.`);

function callerOf(issuer: string, claims: JWTPayload): Caller {
  const { sub, name, scope, scp } = claims;
  if (!sub || Label.safeParse(sub).data !== sub)
    throw refused('its "sub" claim is not up to 200 characters of text');
  const scopes = [scope ?? scp]
    .flat()
    .flatMap((value) => (typeof value === 'string' ? value.split(' ') : []));
  const address = addressIn(claims);
  return {
    // The prefix keeps a provider from choosing a member's id.
    id: `external-${sub}`,
    identity: externalIdentity(issuer, `external-${sub}`),
    kind: 'external',
    name: Label.safeParse(name).data ?? address ?? sub,
    ...(address && { email: address }),
    scopes: withMcp(scopes.filter((value) => Scope.safeParse(value).success)),
  };
}

const groupsOfProvider = async (prisma: PrismaClient, tenantId: string) => ({
  tenantId,
  provider: await providerOf(prisma, tenantId),
  groups: await prisma.group.findMany({ where: { tenantId }, orderBy: { name: 'asc' } }),
});

/** Resolves a JWT from a server's own identity provider to its caller. */
@Injectable()
export class ExternalCallers {
  /** By version, which belongs to one project and never changes its provider. */
  readonly #verified = new LRUCache<string, Verified>({
    max: 100_000,
    ttl: VERIFIED_MS,
    ttlResolution: 1000,
  });

  readonly #groups: CoherentCache<Awaited<ReturnType<typeof groupsOfProvider>>>;

  constructor(
    prisma: PrismaClient,
    private readonly issuers: Issuers,
    private readonly resources: Resources,
    changes: Changes,
  ) {
    this.#groups = new CoherentCache(
      changes,
      {
        max: 10_000,
        dependsOn: ({ tenantId }) => [subject.tenant(tenantId), subject.provider(INSTALLATION_PROVIDER)],
      },
      (id) => groupsOfProvider(prisma, id),
    );
  }

  async byToken(token: string, server: LiveServer, provider: IdentityProvider): Promise<Verified> {
    const key = `${server.versionId} ${hashToken(token)}`;
    let verified = this.#verified.get(key);
    if (!verified) this.#verified.set(key, (verified = await this.#verify(token, server, provider)));
    if (verified.expiresAt <= Date.now()) throw refused('it has expired');
    const known = await this.#groups.get(server.project.tenantId);
    // Groups count only from the tenant's provider, which an owner chooses. Any developer can choose a
    // server's provider.
    if (!known?.provider || !isSameIssuer(known.provider.issuer, String(verified.claims.iss)))
      return verified;
    const claimed = groupsIn(claimAt(verified.claims, known.provider.groupsClaim));
    const groups = known.groups.filter((group) => isClaimedBy(claimed, group)).map(({ name }) => name);
    return { ...verified, caller: inGroups(verified.caller, groups) };
  }

  async #verify(token: string, server: LiveServer, provider: IdentityProvider): Promise<Verified> {
    const { issuer, audience = this.resources.urlOf(serverPath(server.route)) } = provider;
    const source = this.issuers.of(server, provider);
    const checks = { audience, requiredClaims: ['sub', 'exp'], clockTolerance: CLOCK_SKEW_SECONDS };
    const { payload } = await jwtVerify(token, source.keyFor, checks).catch((error: unknown) => {
      if (error instanceof errors.JWTExpired) throw refused('it has expired');
      // jose throws a TypeError for a key that is too weak.
      throw error instanceof errors.JOSEError || error instanceof TypeError
        ? refused(error.message.slice(0, 200))
        : error;
    });
    const names = await source.names();
    const iss = String(payload.iss);
    const name = names.find((each) => isSameIssuer(issuerFor(each, payload), iss));
    if (!name)
      throw refused(`its "iss" claim is ${JSON.stringify(iss.slice(0, 200))}, and not ${names.join(' or ')}`);
    const sub = typeof payload.sub === 'string' && payload.sub ? subjectOf(name, payload) : undefined;
    // A deploy may change the provider.
    return {
      caller: callerAt(server, callerOf(issuer, { ...payload, sub })),
      dependsOn: [server.route, subject.provider(INSTALLATION_PROVIDER)],
      expiresAt: (payload.exp ?? 0) * 1000,
      claims: payload,
    };
  }
}

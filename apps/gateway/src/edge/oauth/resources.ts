import { type Consent, holdsScope, type Settings } from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import type { Change, Place } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { UNNAMED } from '../../core/paths.ts';
import type { Principal } from '../../core/principal.ts';
import { LiveServers } from '../../servers/live-servers.ts';
import { Issuers } from './issuers/issuers.ts';
import { DataResources } from './resource-types/data.ts';
import { ManagementResources } from './resource-types/management.ts';
import type { Resource, ResourceType } from './resource-types/resource-type.ts';
import { ServerResources } from './resource-types/servers.ts';
import { TeamResources } from './resource-types/teams.ts';

export function auditPlaceOf(grant: {
  tenantId: string;
  server: { slug: string; projectId: string } | null;
}) {
  const { tenantId, server } = grant;
  const place: Place = server ? { id: server.projectId, tenantId } : { tenantId };
  const target: Change['target'] = server ? `server:${server.slug}` : `tenant:${tenantId}`;
  return { place, target };
}

/** Scopes that the resource does not know are ignored: clients send `openid`, and names of their own. */
export function divideScopes({ required, grantable, held }: Resource, asked: string[]) {
  const wanted = grantable.filter((scope) => required.includes(scope) || asked.includes(scope));
  return {
    scopes: wanted.filter((scope) => holdsScope(held, scope)),
    withheld: wanted.filter((scope) => !holdsScope(held, scope)),
    lacking: required.filter((scope) => !holdsScope(held, scope)),
  };
}

@Injectable()
export class Resources {
  readonly #types: [ResourceType, ...ResourceType[]];

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    prisma: PrismaClient,
    servers: LiveServers,
    issuers: Issuers,
  ) {
    this.#types = [
      new ServerResources(prisma, servers, issuers),
      new TeamResources(prisma),
      new ManagementResources(prisma),
      new DataResources(prisma),
    ];
  }

  urlOf(path: string): string {
    return this.settings.publicUrl + path;
  }

  /** Checks only the URL's form, so that nobody learns what exists. Undefined if it cannot be a Berth resource. */
  pathOf(indicator: string): string | undefined {
    const url = URL.parse(indicator);
    const { publicUrl } = this.settings;
    const whole = url && !url.hash && (url.origin + url.pathname).replace(/\/$/, '');
    if (whole === new URL(publicUrl).origin) return UNNAMED;
    if (!whole || !whole.startsWith(publicUrl)) return undefined;
    const path = whole.slice(publicUrl.length);
    return this.#types.some(({ pattern }) => pattern.test(path)) ? path : undefined;
  }

  describe({ path, tenantSlug }: Pick<Resource, 'path' | 'tenantSlug'>): Consent['server'] {
    return { url: this.urlOf(path), name: this.#typeAt(path).nameOf(path), tenant: tenantSlug };
  }

  /** RFC 9728. */
  async metadata(path: string) {
    const { issuer = this.settings.publicUrl, scopes } = await this.#typeAt(path).metadata(path);
    return {
      resource: this.urlOf(path),
      authorization_servers: [issuer],
      scopes_supported: scopes,
      bearer_methods_supported: ['header'],
    };
  }

  tenantAt(path: string): ReturnType<ResourceType['tenantAt']> {
    return this.#typeAt(path).tenantAt(path);
  }

  candidates(path: string, principal: Principal): Promise<Resource[]> {
    return this.#typeAt(path).candidates(path, principal);
  }

  #typeAt(path: string): ResourceType {
    return this.#types.find(({ pattern }) => pattern.test(path)) ?? this.#types[0];
  }
}

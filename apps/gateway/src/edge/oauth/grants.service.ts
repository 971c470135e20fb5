import { Changes } from '@berth/cluster';
import { type Grant, notFound, type Page, type PageQuery, type Settings } from '@berth/contracts';
import { PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { digestOf } from '../../core/digest.ts';
import { newId } from '../../core/ids.ts';
import { pageFrom } from '../../core/pages.ts';
import type { Author, Origin, SignedIn } from '../../core/principal.ts';
import type { Resource } from './resource-types/resource-type.ts';
import { auditPlaceOf, Resources } from './resources.ts';

/** A client that answers a step-up challenge with a refresh does so at once. */
const STEP_UP_MS = 10_000;

const WITH_SERVER = { server: { select: { slug: true, projectId: true } } } as const;

/** A client, a resource, and the person or token that the client acts for. */
export interface GrantParties {
  holder: { personId: string } | { tokenId: string };
  client: Grant['client'];
  resource: Resource;
}

const keyOf = ({ holder, client, resource }: GrantParties) => digestOf(holder, client.id, resource.id);

export const presentClient = (id: string, name: string): Grant['client'] => ({
  id,
  name,
  host: URL.parse(id)?.host ?? null,
});

@Injectable()
export class Grants {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly resources: Resources,
    private readonly changes: Changes,
  ) {}

  async scopesSoFar(parties: GrantParties): Promise<string[]> {
    const where = { key: keyOf(parties), expiresAt: { gt: new Date() } };
    return (await this.prisma.grant.findUnique({ where }))?.scopes ?? [];
  }

  /** Creates the grant, or replaces the scopes of the existing one. Resolves to its id. */
  async open(tx: Transaction, parties: GrantParties, scopes: string[]): Promise<string> {
    const { holder, client, resource } = parties;
    const { tenantId, serverId, path } = resource;
    const key = keyOf(parties);
    const fields = {
      scopes,
      clientName: client.name,
      wantedAt: null,
      expiresAt: this.#expiryAfter('grant_idle_ms'),
    };
    const { id } = await tx.grant.upsert({
      where: { key },
      create: { id: newId(), key, tenantId, serverId, path, clientId: client.id, ...holder, ...fields },
      update: fields,
    });
    await this.#keepClient(tx, client.id);
    return id;
  }

  /** A grant and its client last as long as the client keeps coming back. */
  async prolong(id: string, clientId: string): Promise<void> {
    await this.prisma.grant.updateMany({
      where: { id },
      data: { expiresAt: this.#expiryAfter('grant_idle_ms') },
    });
    await this.#keepClient(this.prisma, clientId);
  }

  async noteStepUp(id: string, wanted: string[]): Promise<void> {
    await this.prisma.grant.updateMany({ where: { id }, data: { wanted, wantedAt: new Date() } });
  }

  /** True, once only, if a call has just been refused because it needed more than these scopes. */
  async takeStepUp(id: string, scopes: Set<string>): Promise<boolean> {
    const where = { id, wantedAt: { gt: new Date(Date.now() - STEP_UP_MS) } };
    const grant = await this.prisma.grant.findUnique({ where });
    if (!grant || grant.wanted.every((scope) => scopes.has(scope))) return false;
    return (await this.prisma.grant.updateMany({ where, data: { wantedAt: null } })).count > 0;
  }

  async list(by: SignedIn, query: PageQuery): Promise<Page<Grant>> {
    const rows = await this.prisma.grant.findMany({
      where: { personId: by.id, expiresAt: { gt: new Date() }, id: { lt: query.cursor } },
      include: { tenant: { select: { slug: true } } },
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    return pageFrom(rows, query, 'id', (row) => ({
      id: row.id,
      client: presentClient(row.clientId, row.clientName),
      server: this.resources.describe({ path: row.path, tenantSlug: row.tenant.slug }),
      scopes: row.scopes,
      last_used_at: row.lastUsedAt?.toISOString() ?? null,
      created_at: row.createdAt.toISOString(),
    }));
  }

  async revokeOwn(by: SignedIn, id: string): Promise<void> {
    if (!(await this.#revoke({ id, personId: by.id }, 'grant.revoke', () => by)))
      throw notFound('You have no such grant, or it is already revoked.');
  }

  /** The client revoked the grant, or someone reused an authorization code or a refresh token. */
  async revokeForClient(id: string, action: 'grant.revoke' | 'grant.replay', origin: Origin): Promise<void> {
    await this.#revoke({ id }, action, (clientId, name) => ({ actor: `client:${clientId}`, name, origin }));
  }

  /** Ends one access token, and leaves its grant. */
  async revokeAccessToken(hash: string, origin: Origin): Promise<void> {
    const grantId = await this.prisma.$transaction(async (tx) => {
      const where = { kind: 'AccessToken', hash };
      const grant = await tx.grant.findFirst({ where: { records: { some: where } }, include: WITH_SERVER });
      if (!grant || (await tx.oauthRecord.deleteMany({ where })).count === 0) return undefined;
      const { place, target } = auditPlaceOf(grant);
      const by = { actor: `client:${grant.clientId}`, name: grant.clientName, origin };
      await audit(tx, by, place, { action: 'grant.revoke_token', target, details: { grant_id: grant.id } });
      return grant.id;
    });
    if (grantId) await this.changes.announce(subject.grant(grantId));
  }

  async auditPlaceOf(id: string): Promise<ReturnType<typeof auditPlaceOf> | undefined> {
    const grant = await this.prisma.grant.findUnique({ where: { id }, include: WITH_SERVER });
    return grant ? auditPlaceOf(grant) : undefined;
  }

  async #revoke(
    where: { id: string; personId?: string },
    action: `grant.${string}`,
    author: (clientId: string, clientName: string) => Author,
  ): Promise<boolean> {
    const revoked = await this.prisma.$transaction(async (tx) => {
      const grant = await tx.grant.findFirst({ where, include: WITH_SERVER });
      if (!grant || (await tx.grant.deleteMany({ where })).count === 0) return false;
      const { id, clientId, clientName, personId } = grant;
      const { place, target } = auditPlaceOf(grant);
      const details = { grant_id: id, client_id: clientId, client_name: clientName, person_id: personId };
      await audit(tx, author(clientId, clientName), place, { action, target, details });
      return true;
    });
    if (revoked) await this.changes.announce(subject.grant(where.id));
    return revoked;
  }

  async #keepClient(tx: Transaction, id: string): Promise<void> {
    const data = { allowed: true, expiresAt: this.#expiryAfter('client_idle_ms') };
    await tx.registeredClient.updateMany({ where: { id }, data });
  }

  #expiryAfter(limit: 'grant_idle_ms' | 'client_idle_ms'): Date {
    return new Date(Date.now() + this.settings.limits[limit]);
  }
}

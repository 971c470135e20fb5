import { BerthError, invalid, notFound, type Provider, SetProvider, type Settings } from '@berth/contracts';
import { type Prisma, PrismaClient, purposeOfProvider, Sealer } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { inTenant } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import { z } from 'zod';
import type { Actor } from '../../core/principal.ts';
import { audit } from '../../core/audit-log.ts';
import { INSTALLATION_PROVIDER } from '../access/member-rights.ts';
import { lockAndRequireMember } from '../members/tenant-access.ts';
import { explainFailure, Outbound } from '../../core/outbound.ts';
import { discoverProvider, isFoundByIssuer } from '../../core/provider-metadata.ts';
import { ProviderClient } from './provider-client.ts';
import { Changes } from '@berth/cluster';
import { subject } from '../../core/access-changes.ts';

export type StoredProvider = Prisma.ProviderGetPayload<object>;

const idOf = (tenantId: string | null) => tenantId ?? INSTALLATION_PROVIDER;
const noProvider = () => notFound('No provider has been set up here.');

const WebUrl = z.url({ protocol: /^https?$/ });
const Discovery = z.looseObject({
  issuer: SetProvider.shape.issuer,
  authorization_endpoint: WebUrl,
  token_endpoint: WebUrl,
  jwks_uri: WebUrl,
});

const unusable = (cause: string) =>
  new BerthError('provider_failed', `The provider's discovery document cannot be used: ${cause}`);

/** OpenID Connect providers. A null tenant means the installation's own. */
@Injectable()
export class Providers {
  readonly redirectUri: string;

  constructor(
    @Inject(SETTINGS) { publicUrl }: Settings,
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
    private readonly outbound: Outbound,
    private readonly changes: Changes,
  ) {
    this.redirectUri = `${publicUrl}/v1/sign-in/callback`;
  }

  async forTenant(slug: string | undefined): Promise<StoredProvider | null> {
    const own = slug ? await this.prisma.provider.findFirst({ where: { tenant: { slug } } }) : null;
    return own ?? this.prisma.provider.findUnique({ where: { id: INSTALLATION_PROVIDER } });
  }

  async get(tenantId: string | null): Promise<Provider> {
    const row = await this.prisma.provider.findUnique({ where: { id: idOf(tenantId) } });
    if (!row) throw noProvider();
    return this.#present(row);
  }

  /** Nothing is stored unless discovery succeeds. */
  async set(by: Actor, tenantId: string | null, given: SetProvider): Promise<Provider> {
    const id = idOf(tenantId);
    const row: StoredProvider = {
      id,
      tenantId,
      name: given.name,
      issuer: given.issuer,
      discoveryUrl: given.discovery_url ?? null,
      clientId: given.client_id,
      clientSecret: await this.sealer.seal(purposeOfProvider({ id }), given.client_secret),
      scopes: given.scopes,
      groupsClaim: given.groups_claim,
    };
    const { url, metadata } = await this.#discover(row).catch((error: unknown) => {
      throw error instanceof BerthError ? invalid(`issuer: ${error.message}`) : error;
    });
    row.issuer = metadata.issuer;
    row.discoveryUrl = isFoundByIssuer(url, row.issuer) ? null : url;
    await this.prisma.$transaction(async (tx) => {
      if (tenantId) await lockAndRequireMember(tx, by, tenantId, 'owner');
      await tx.provider.upsert({ where: { id }, create: row, update: row });
      await audit(tx, by, inTenant(tenantId), {
        action: 'provider.set',
        target: `provider:${row.issuer}`,
        details: {
          name: row.name,
          client_id: row.clientId,
          ...(row.discoveryUrl && { discovery_url: row.discoveryUrl }),
        },
      });
    });
    await this.#announce(tenantId);
    return this.#present(row);
  }

  async delete(by: Actor, tenantId: string | null): Promise<void> {
    const { issuer } = await this.get(tenantId);
    await this.prisma.$transaction(async (tx) => {
      await tx.provider.deleteMany({ where: { id: idOf(tenantId) } });
      await audit(tx, by, inTenant(tenantId), { action: 'provider.delete', target: `provider:${issuer}` });
    });
    await this.#announce(tenantId);
  }

  /** People's groups depend on which provider is trusted. */
  #announce(tenantId: string | null): Promise<void> {
    return this.changes.announce(
      tenantId ? subject.tenant(tenantId) : subject.provider(INSTALLATION_PROVIDER),
    );
  }

  async connect(provider: StoredProvider): Promise<ProviderClient> {
    const { id, issuer, clientId, clientSecret } = provider;
    const secret = await this.sealer.unseal(purposeOfProvider({ id }), clientSecret);
    if (secret === undefined)
      throw new BerthError(
        'provider_failed',
        "The provider's secret was stored under another master key. Set it again.",
      );
    const { metadata, fetch } = await this.#discover(provider);
    // People are identified by issuer and subject, so another issuer's subjects must not match them.
    if (metadata.issuer !== issuer) throw unusable('its issuer has changed. Set the provider again.');
    return new ProviderClient(metadata, { clientId, secret, redirectUri: this.redirectUri }, fetch);
  }

  async #discover(provider: StoredProvider) {
    const fetch = await this.outbound.forTenant(provider.tenantId);
    const { url, metadata } = await discoverProvider(provider, fetch).catch((error: unknown) => {
      throw unusable(explainFailure(error));
    });
    const { data, error } = Discovery.safeParse(metadata);
    if (error) throw unusable(`its ${error.issues[0]?.path.join('.')} is missing, or is no web address.`);
    return { url, metadata: data, fetch };
  }

  #present({ name, issuer, discoveryUrl, clientId, scopes, groupsClaim }: StoredProvider): Provider {
    return {
      name,
      issuer,
      discovery_url: discoveryUrl,
      client_id: clientId,
      scopes,
      groups_claim: groupsClaim,
      redirect_uri: this.redirectUri,
    };
  }
}

import {
  type Consent,
  type ConsentDecision,
  type Destination,
  forbidden,
  invalid,
  Label,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Interaction } from 'oidc-provider';
import { Authenticator } from '../../accounts/access/authenticator.ts';
import { rightsOfPerson } from '../../accounts/access/member-rights.ts';
import { OwnConnections } from '../../accounts/connections/own-connections.service.ts';
import { Members } from '../../accounts/members/members.service.ts';
import { audit, INSTALLATION } from '../../core/audit-log.ts';
import { Cookies } from '../../core/cookies.ts';
import { MANAGEMENT_PATH, TEAM_PATH, UNNAMED } from '../../core/paths.ts';
import { suspended } from '../../core/permission-checks.ts';
import { type Principal, reachesTenant, type SignedIn } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { Catalogues } from '../catalogue/catalogues.service.ts';
import { AuthorizationServer } from './authorization-server.ts';
import { Grants, presentClient } from './grants.service.ts';
import type { Resource } from './resource-types/resource-type.ts';
import { divideScopes, Resources } from './resources.ts';

const NO_SUCH_SERVER =
  "There is no such server, or you have no role in its project. Check the URL, or ask one of the tenant's owners to invite you.";
const NOTHING_THERE = new Map([
  [UNNAMED, 'The client did not say which server it wants, and there is none that you may use.'],
  [
    MANAGEMENT_PATH,
    "This needs an owner, a developer or a viewer of a tenant. One of a tenant's owners can make you one.",
  ],
]);

/** What a client asks for, and which of those scopes the signed-in person can give. */
interface ConsentRequest {
  interaction: Interaction;
  consent: Consent;
  resource: Resource | undefined;
  principal: Principal;
}

function redirectHostOf(uri: string): string {
  const { protocol, host } = new URL(uri);
  return protocol === 'http:' || protocol === 'https:' ? host : `${protocol}//`;
}

function obstacleOf({ suspended: isSuspended, obstacle }: Resource, lacking: string[]): string | null {
  if (isSuspended) return suspended().message;
  if (obstacle || lacking.length === 0) return obstacle ?? null;
  return `This server needs scopes that you do not hold: ${lacking.join(', ')}. One of the tenant's owners can change that.`;
}

/** The consent step of an authorization request. */
@Injectable()
export class Consents {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly server: AuthorizationServer,
    private readonly resources: Resources,
    private readonly grants: Grants,
    private readonly members: Members,
    private readonly authenticator: Authenticator,
    private readonly cookies: Cookies,
    private readonly connections: OwnConnections,
    private readonly catalogues: Catalogues,
  ) {}

  async describe(by: SignedIn, reply: FastifyReply, id: string, choice?: string): Promise<Consent> {
    const { consent, resource, principal } = await this.#read(by, reply, id, choice);
    if (resource && !consent.obstacle && TEAM_PATH.test(resource.path))
      return { ...consent, ...(await this.#atTenantUrl(principal, resource.tenantSlug)) };
    const connections =
      resource?.serverId && !consent.obstacle
        ? await this.connections.ofServer(principal, resource.serverId)
        : [];
    return connections.length > 0 ? { ...consent, connections } : consent;
  }

  async decide(
    by: SignedIn,
    reply: FastifyReply,
    id: string,
    decision: ConsentDecision,
  ): Promise<Destination> {
    const request = await this.#read(by, reply, id, decision.choice);
    const { interaction, consent } = request;
    // The first answer stands, so that a double click does no harm.
    if (!interaction.result) {
      if (decision.allow && !decision.choice && (consent.choices?.length ?? 0) > 1)
        throw invalid('choice: the request could mean several, so pick one of `choices`.');
      await (decision.allow ? this.#allow(by, request) : this.#deny(by, request));
      await interaction.persist();
    }
    return { url: interaction.returnTo };
  }

  /** What a tenant's one URL gives the person now. */
  async #atTenantUrl(
    person: Principal,
    tenantSlug: string,
  ): Promise<Pick<Consent, 'servers_on' | 'connections'>> {
    const servers = (await this.catalogues.of(person, tenantSlug)).servers.filter(({ on }) => on);
    return {
      servers_on: servers.map(({ project, slug }) => `${project}/${slug}`),
      connections: [...new Set(servers.flatMap(({ connections }) => connections))],
    };
  }

  async #allow(by: SignedIn, { interaction, consent, resource }: ConsentRequest): Promise<void> {
    const { client, scopes, obstacle } = consent;
    if (!resource || obstacle) throw forbidden(obstacle ?? NO_SUCH_SERVER);
    const grantId = await this.prisma.$transaction(async (tx) => {
      // Locked, so that a concurrent removal cannot leave a grant that a later invitation would revive.
      await lockTenant(tx, resource.tenantId);
      if (!(await rightsOfPerson(tx, resource.tenantId, by.id))) throw forbidden(NO_SUCH_SERVER);
      const id = await this.grants.open(tx, { holder: { personId: by.id }, client, resource }, scopes);
      await audit(tx, by, resource.place, {
        action: 'consent.allow',
        target: resource.target,
        details: { ...this.#details(consent), grant_id: id },
      });
      return id;
    });
    // The request goes on as if it had asked for just what was allowed.
    Object.assign(interaction.params, { resource: consent.server.url, scope: scopes.join(' ') });
    interaction.result = { login: { accountId: by.id }, consent: { grantId } };
  }

  async #deny(by: SignedIn, { interaction, consent, resource }: ConsentRequest): Promise<void> {
    const isAboutOne = resource && (consent.choices?.length ?? 1) === 1;
    await audit(this.prisma, by, isAboutOne ? resource.place : INSTALLATION, {
      action: 'consent.deny',
      target: isAboutOne ? resource.target : 'server:unknown',
      details: this.#details(consent),
    });
    interaction.result = { error: 'access_denied', error_description: 'The person did not allow it.' };
  }

  #details({ client, redirect_host, scopes }: Consent) {
    return { client_id: client.id, client_name: client.name, redirect_host, scopes };
  }

  async #read(
    by: SignedIn,
    reply: FastifyReply,
    id: string,
    choice: string | undefined,
  ): Promise<ConsentRequest> {
    const { interaction, clientName } = await this.server.openRequest(reply, id);
    const params = interaction.params as Record<'client_id' | 'redirect_uri' | 'resource', string> & {
      scope?: string;
    };
    const path = this.resources.pathOf(params.resource) ?? UNNAMED;
    const tenant = await this.resources.tenantAt(path);
    const principal = await this.#afterJoinRule(by, reply, tenant.id);
    const candidates = await this.resources.candidates(path, principal);
    const resource = choice ? candidates.find((candidate) => candidate.id === choice) : candidates[0];
    if (choice && !resource) throw invalid('choice: is not the id of one of `choices`.');

    const redirect_host = redirectHostOf(params.redirect_uri);
    const client = presentClient(
      params.client_id,
      Label.safeParse(clientName).data ?? redirect_host.slice(0, 200),
    );
    const asked = {
      client,
      redirect_host,
      server: this.resources.describe(resource ?? { path, tenantSlug: tenant.slug ?? '' }),
    };
    if (!resource) {
      const obstacle = NOTHING_THERE.get(path) ?? NO_SUCH_SERVER;
      return { interaction, resource, principal, consent: { ...asked, scopes: [], withheld: [], obstacle } };
    }
    const earlier = await this.grants.scopesSoFar({ holder: { personId: by.id }, client, resource });
    const { scopes, withheld, lacking } = divideScopes(resource, [
      ...earlier,
      ...(params.scope?.split(' ') ?? []),
    ]);
    const choices =
      path === UNNAMED || candidates.length > 1
        ? candidates.map((candidate) => ({ id: candidate.id, ...this.resources.describe(candidate) }))
        : undefined;
    const consent = { ...asked, scopes, withheld, obstacle: obstacleOf(resource, lacking), choices };
    return { interaction, resource, principal, consent };
  }

  /** The person, after the tenant's join rule has been applied to them. */
  async #afterJoinRule(
    by: SignedIn,
    { request }: FastifyReply,
    tenantId: string | undefined,
  ): Promise<Principal> {
    if (!tenantId || reachesTenant(by, tenantId)) return by;
    await this.members.joinByRule(by.id, tenantId, by.origin);
    return this.authenticator.byCookie(this.cookies.read(request.raw, 'login') ?? '');
  }
}

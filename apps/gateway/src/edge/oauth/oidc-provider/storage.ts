import { isForeignKeyError } from '@berth/db';
import { type Adapter, type AdapterFactory, type AdapterPayload, errors, Provider } from 'oidc-provider';
import { rightsOfPerson } from '../../../accounts/access/member-rights.ts';
import { hashToken } from '../../../core/token-text.ts';
import { clientStore } from './clients.ts';
import type { Services } from './services.ts';

const nothing = () => Promise.resolve(undefined);

/**
 * A store that keeps nothing. oidc-provider's sessions use it, because Berth's login is the only session. No
 * store revokes by grant, because the database deletes a grant's records with it.
 */
const KEEPS_NOTHING: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

function currentRequest({ origins }: Services) {
  const { ctx } = Provider;
  if (!ctx) throw new Error('oidc-provider revoked something outside a request.');
  return { route: ctx.oidc.route, origin: origins.of(ctx.req, 'mcp') };
}

/** Grants are made at consent. oidc-provider only reads and ends them. */
function grantStore(services: Services): Partial<Adapter> {
  const { prisma, resources, grants } = services;
  return {
    async find(id) {
      const grant = await prisma.grant.findUnique({ where: { id } });
      if (!grant?.personId || !(await rightsOfPerson(prisma, grant.tenantId, grant.personId)))
        return undefined;
      return {
        jti: id,
        accountId: grant.personId,
        clientId: grant.clientId,
        resources: { [resources.urlOf(grant.path)]: grant.scopes.join(' ') },
        exp: Math.ceil(grant.expiresAt.getTime() / 1000),
      };
    },
    async destroy(id) {
      const { route, origin } = currentRequest(services);
      await grants.revokeForClient(id, route === 'revocation' ? 'grant.revoke' : 'grant.replay', origin);
    },
  };
}

/** Used refresh tokens are kept to detect a replay, so a client that refreshes in a loop would fill the table. */
async function trimRefreshTokens({ prisma, settings }: Services, grantId: string): Promise<void> {
  const where = { kind: 'RefreshToken', grantId };
  const surplus = await prisma.oauthRecord.findMany({
    where,
    orderBy: [{ consumedAt: { sort: 'desc', nulls: 'first' } }, { expiresAt: 'desc' }],
    skip: settings.limits.refresh_tokens,
    select: { hash: true },
  });
  if (surplus.length > 0)
    await prisma.oauthRecord.deleteMany({
      where: { ...where, hash: { in: surplus.map(({ hash }) => hash) } },
    });
}

function recordStore(kind: string, services: Services): Partial<Adapter> {
  const { prisma, grants, settings } = services;
  const keyOf = (id: string) => ({ kind, hash: hashToken(id) });
  // A refresh token stays valid briefly after use, so that two concurrent refreshes both succeed.
  const graceMs = kind === 'RefreshToken' ? settings.limits.refresh_race_ms : -Infinity;

  return {
    async upsert(id, { jti: _secret, ...payload }, expiresIn = 0) {
      const { grantId, clientId = '' } = payload;
      const data = {
        grantId,
        payload: JSON.stringify(payload),
        expiresAt: new Date(Date.now() + expiresIn * 1000),
      };
      const { count } = await prisma.oauthRecord
        .createMany({ data: { ...keyOf(id), ...data }, skipDuplicates: true })
        .catch((error: unknown) => {
          throw isForeignKeyError(error) ? new errors.InvalidGrant('grant not found') : error;
        });
      if (count === 0 && kind === 'ReplayDetection')
        throw new errors.InvalidClientAuth('client assertion tokens must only be used once');
      if (count === 0) await prisma.oauthRecord.updateMany({ where: keyOf(id), data });
      if (kind !== 'RefreshToken' || !grantId) return;
      await grants.prolong(grantId, clientId);
      await trimRefreshTokens(services, grantId);
    },

    async find(id) {
      const row = await prisma.oauthRecord.findUnique({ where: { kind_hash: keyOf(id) } });
      if (!row) return undefined;
      const consumed = row.consumedAt !== null && row.consumedAt.getTime() + graceMs <= Date.now();
      return { ...(JSON.parse(row.payload) as AdapterPayload), jti: id, ...(consumed && { consumed }) };
    },

    async consume(id) {
      const where = { ...keyOf(id), consumedAt: null };
      const { count } = await prisma.oauthRecord.updateMany({ where, data: { consumedAt: new Date() } });
      // oidc-provider checks a code and then consumes it, so two gateways could both pass the check.
      if (count === 0 && kind === 'AuthorizationCode')
        throw new errors.InvalidGrant('authorization code already consumed');
    },

    async destroy(id) {
      if (kind === 'AccessToken')
        await grants.revokeAccessToken(hashToken(id), currentRequest(services).origin);
      else await prisma.oauthRecord.deleteMany({ where: keyOf(id) });
    },
  };
}

export function storage(services: Services): AdapterFactory {
  const special: Record<string, Partial<Adapter>> = {
    Session: {},
    Client: clientStore(services),
    Grant: grantStore(services),
  };
  return (kind) => ({ ...KEEPS_NOTHING, ...(special[kind] ?? recordStore(kind, services)) });
}

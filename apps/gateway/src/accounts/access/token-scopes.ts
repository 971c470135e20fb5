import { commonScopes } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { isAtHomeIn, scopesAt, type Standing } from '../../core/principal.ts';
import { standingOf } from './standings.ts';

type Token = Pick<Prisma.TokenGetPayload<object>, 'scopes' | 'personId' | 'tenantId' | 'projectId'>;

/** A person's tokens shrink with their roles. Undefined once they no longer reach what the token is for. */
export function scopesUnder(
  maker: (Standing & { person: { operator: boolean } }) | undefined,
  { scopes, personId, projectId }: Token,
): string[] | undefined {
  if (!personId || maker?.person.operator) return scopes;
  return maker && isAtHomeIn(maker, projectId) ? commonScopes(scopes, scopesAt(maker, projectId)) : undefined;
}

export const scopesInForce = async (client: Transaction, token: Token) =>
  scopesUnder(token.personId ? await standingOf(client, token.tenantId, token.personId) : undefined, token);

import { commonScopes } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { mayEnterProject, scopesAt, type Rights } from '../../core/principal.ts';
import { rightsOfPerson } from './member-rights.ts';

type Token = Pick<Prisma.TokenGetPayload<object>, 'scopes' | 'personId' | 'tenantId' | 'projectId'>;

/** A token's scopes, limited to those that its creator holds now. Undefined if the creator has lost the project. */
export function scopesUnder(
  maker: (Rights & { person: { operator: boolean } }) | undefined,
  { scopes, personId, projectId }: Token,
): string[] | undefined {
  if (!personId || maker?.person.operator) return scopes;
  return maker && mayEnterProject(maker, projectId)
    ? commonScopes(scopes, scopesAt(maker, projectId))
    : undefined;
}

export const scopesInForce = async (client: Transaction, token: Token) =>
  scopesUnder(
    token.personId ? await rightsOfPerson(client, token.tenantId, token.personId) : undefined,
    token,
  );

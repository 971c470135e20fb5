import type { Me } from '@berth/contracts';

export type Right = 'read' | 'manage' | 'secrets:write' | 'owner';

export const isOperator = ({ kind, person }: Me) => kind === 'operator' || person?.operator === true;

export const membershipIn = (me: Me, tenantId: string) =>
  me.memberships.find(({ tenant }) => tenant.id === tenantId);

/** Decides only what is offered. The gateway decides what is allowed. */
export function may(me: Me, right: Right, tenantId: string, projectId = ''): boolean {
  if (isOperator(me)) return true;
  const membership = membershipIn(me, tenantId);
  if (membership?.suspended) return false;
  if (right === 'owner') return membership?.role === 'owner';
  const scopes =
    membership?.projects[projectId] ?? membership?.scopes ?? (me.tenant_id === tenantId ? me.scopes : []);
  return scopes.includes(right) || (right === 'read' && scopes.includes('manage'));
}

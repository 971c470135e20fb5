import { type Approvers, type AskingRule, holdsScope } from '@berth/contracts';
import { type Principal, scopesIn, type Where } from '../../core/principal.ts';

/** An agent always uses a token and never a login, even when it acts for a person. */
export const isPerson = ({ kind, login }: Principal) => login !== undefined || kind === 'operator';

export function isApprover(
  by: Principal,
  project: Where,
  callerId: string,
  { groups, people, caller }: Approvers,
): boolean {
  if (!isPerson(by)) return false;
  if (by.id === callerId) return caller === true;
  if (by.isOperator) return true;
  if (!groups && !people) return holdsScope(scopesIn(by, project), 'manage');
  const own = by.tenants.get(project.tenantId ?? '')?.groups ?? [];
  return people?.includes(by.id) === true || own.some((group) => groups?.includes(group));
}

/** The rules that still wait for someone, and that this person can answer. */
export const openTo = (by: Principal, project: Where, callerId: string, rules: AskingRule[]) =>
  rules.filter(
    ({ approved_by, approvers }) => approved_by === null && isApprover(by, project, callerId, approvers),
  );

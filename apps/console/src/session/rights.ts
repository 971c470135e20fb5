import type { Me } from '@berth/contracts';
import { isOperator, may } from '@berth/ui-shared/rights';

export { isOperator, may, membershipIn, type Right } from '@berth/ui-shared/rights';

/** A token that could not read would not have opened the console. */
export const readsAnyTenant = (me: Me) =>
  !me.person ||
  isOperator(me) ||
  me.memberships.some(({ tenant, projects }) =>
    ['', ...Object.keys(projects)].some((id) => may(me, 'read', tenant.id, id)),
  );

/** A token or a role for one project may not change what belongs to the whole tenant. */
export const managesWholeTenant = (me: Me, tenantId: string) => !me.project_id && may(me, 'manage', tenantId);

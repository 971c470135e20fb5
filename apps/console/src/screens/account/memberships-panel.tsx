import type { Me } from '@berth/contracts';
import { Tag, Titled } from '../../display/cells.tsx';
import { type Columns, FramedTable } from '../../display/data-table.tsx';
import { ROLES } from '../../parts/access/roles.ts';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { CreateTenantButton } from '../../parts/tenants/create-tenant-button.tsx';
import { useSession } from '../../session/session.tsx';

const COLUMNS: Columns<Me['memberships'][number]> = {
  Tenant: ({ tenant, suspended }) => (
    <Titled title={tenant.slug} badge={suspended && <Tag color="var(--amber)">Suspended</Tag>} />
  ),
  Role: ({ role }) => <Titled title={ROLES[role].label} note={ROLES[role].meaning} />,
};

export function MembershipsPanel() {
  const { memberships } = useSession().me;
  const mayCreate = useSignInOptions().data?.sign_up;
  return (
    <FramedTable
      title="Tenants"
      aside={mayCreate && <CreateTenantButton look="plain" />}
      columns={COLUMNS}
      rows={memberships.map((membership) => ({ ...membership, id: membership.tenant.id }))}
      empty="You are a member of none."
    />
  );
}

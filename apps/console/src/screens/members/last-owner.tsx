import type { Member } from '@berth/contracts';
import { OnlyOwnerCaution } from '../../parts/access/only-owner.tsx';
import { useTenant } from '../../session/tenant-scope.tsx';

/** Warns if the tenant would have no owner without this member. */
export function LastOwner({ member }: { member: Member }) {
  const { api, slug } = useTenant();
  const { data } = api.useList('GET /v1/tenants/:tid/members', {}, { enabled: member.role === 'owner' });
  const isOnly = data?.every(({ id, role }) => (role === 'owner') === (id === member.id));
  return isOnly && <OnlyOwnerCaution tenants={[slug]} />;
}

import { IconAnchor } from '@tabler/icons-react';
import { Empty } from '../../display/empty.tsx';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { CreateTenantButton } from '../../parts/tenants/create-tenant-button.tsx';
import { useSession } from '../../session/session.tsx';

export function NoTenant() {
  const { me } = useSession();
  const mayCreate = useSignInOptions().data?.sign_up;
  const create = mayCreate && <CreateTenantButton look="primary" />;
  return (
    <Empty isPage icon={<IconAnchor />} title="You are in no tenant yet" action={create}>
      Servers live in a tenant. Ask one of its owners to invite <b>{me.name}</b>, and open the link that they
      send.
    </Empty>
  );
}

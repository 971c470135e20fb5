import { IconAnchor } from '@tabler/icons-react';
import { Empty } from '../../display/empty.tsx';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { FoundTenantButton } from '../../parts/tenants/found-tenant-button.tsx';
import { useSession } from '../../session/session.tsx';

export function NoTenant() {
  const { me } = useSession();
  const mayFound = useSignInOptions().data?.sign_up;
  const found = mayFound && <FoundTenantButton look="primary" />;
  return (
    <Empty isPage icon={<IconAnchor />} title="You are in no tenant yet" action={found}>
      Servers live in a tenant. Ask one of its owners to invite <b>{me.name}</b>, and open the link that they
      send.
    </Empty>
  );
}

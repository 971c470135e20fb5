import { EmptyState } from '@mantine/core';
import { IconAnchor } from '@tabler/icons-react';
import { useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { FoundTenantButton } from '../../parts/tenants/found-tenant-button.tsx';
import { useSession } from '../../session/session.tsx';

export function NoTenant() {
  const { me } = useSession();
  const mayFound = useSignInOptions().data?.sign_up;
  return (
    <EmptyState py={80} variant="light" icon={<IconAnchor />}>
      <EmptyState.Title order={1}>You are in no tenant yet</EmptyState.Title>
      <EmptyState.Description>
        Servers live in a tenant. Ask one of its owners to invite <b>{me.name}</b>, and open the link that
        they send.
      </EmptyState.Description>
      {mayFound && (
        <EmptyState.Actions>
          <FoundTenantButton look="primary" />
        </EmptyState.Actions>
      )}
    </EmptyState>
  );
}

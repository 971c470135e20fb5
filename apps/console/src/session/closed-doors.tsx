import type { Project } from '@berth/contracts';
import { Button, EmptyState } from '@mantine/core';
import { IconLock, IconPlayerPause } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { may, membershipIn, type Right } from './rights.ts';
import { useSession } from './session.tsx';

export const Suspended = ({ slug = 'This tenant' }: { slug?: string }) => (
  <EmptyState py={64} variant="light" color="yellow" icon={<IconPlayerPause />}>
    <EmptyState.Title order={1}>{slug} is suspended</EmptyState.Title>
    <EmptyState.Description>
      Its servers answer no calls, and its members cannot open it. Nothing has been deleted. The operator can
      lift the suspension.
    </EmptyState.Description>
  </EmptyState>
);

export function NotAllowed({ title, children }: { title: string; children: string }) {
  return (
    <EmptyState py={80} variant="light" color="gray" icon={<IconLock />}>
      <EmptyState.Title order={1}>{title}</EmptyState.Title>
      <EmptyState.Description>{children}</EmptyState.Description>
      <EmptyState.Actions>
        <Button component={Link} to="/" variant="default">
          Go to the start
        </Button>
      </EmptyState.Actions>
    </EmptyState>
  );
}

interface Props {
  right: Right;
  tenant: Project['tenant'];
  children: ReactNode;
}

/** Explains a refusal without asking for one, which would be an entry in the audit log. */
export function Needs({ right, tenant, children }: Props) {
  const { me } = useSession();
  if (may(me, right, tenant.id)) return children;
  const membership = membershipIn(me, tenant.id);
  if (membership?.suspended) return <Suspended slug={tenant.slug} />;
  return (
    <NotAllowed title="This page is not open to you">
      {membership
        ? `Your role in ${tenant.slug} is ${membership.role}. One of its owners can change that.`
        : `Sign in as ${right === 'owner' ? 'an owner' : 'a member'} of ${tenant.slug}.`}
    </NotAllowed>
  );
}

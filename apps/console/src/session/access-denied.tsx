import type { Project } from '@berth/contracts';
import { IconLock, IconPlayerPause } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Empty } from '../display/empty.tsx';
import { HOME_BUTTON } from '../display/error-pages.tsx';
import { may, membershipIn, type Right } from './rights.ts';
import { useSession } from './session.tsx';

export const Suspended = ({ slug = 'This tenant' }: { slug?: string }) => (
  <Empty isPage color="yellow" icon={<IconPlayerPause />} title={`${slug} is suspended`}>
    Its servers answer no calls, and its members cannot open it. Nothing has been deleted. The operator can
    lift the suspension.
  </Empty>
);

export const NotAllowed = (props: { title: string; children: string }) => (
  <Empty isPage color="gray" icon={<IconLock />} action={HOME_BUTTON} {...props} />
);

interface Props {
  right: Right;
  tenant: Project['tenant'];
  projectId?: string;
  children: ReactNode;
}

/** Explains a refusal without asking for one, which would be an entry in the audit log. */
export function Needs({ right, tenant, projectId, children }: Props) {
  const { me } = useSession();
  if (may(me, right, tenant.id, projectId)) return children;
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

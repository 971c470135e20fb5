import type { Person } from '@berth/contracts';
import { Outlet, useOutletContext } from 'react-router';
import { NotAllowed } from './access-denied.tsx';
import { useSession } from './session.tsx';

export const usePerson = () => useOutletContext<Person>();

export function PersonScope() {
  const { person } = useSession().me;
  if (person) return <Outlet context={person} />;
  return (
    <NotAllowed title="A token has no account">
      Sign out, and sign in as a person to see this page.
    </NotAllowed>
  );
}

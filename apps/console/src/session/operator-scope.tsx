import { Outlet } from 'react-router';
import { NotAllowed } from './access-denied.tsx';
import { isOperator } from './rights.ts';
import { useSession } from './session.tsx';

export function OperatorScope() {
  if (isOperator(useSession().me)) return <Outlet />;
  return (
    <NotAllowed title="This page is for operators">
      They manage this installation and all of its tenants.
    </NotAllowed>
  );
}

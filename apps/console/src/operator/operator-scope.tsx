import { Outlet } from 'react-router';
import { isOperator } from '../session/rights.ts';
import { useSession } from '../session/session.tsx';
import { NotAllowed } from '../tenants/closed-doors.tsx';

export function OperatorScope() {
  if (isOperator(useSession().me)) return <Outlet />;
  return (
    <NotAllowed title="This page is for operators">
      They manage this installation and all of its tenants.
    </NotAllowed>
  );
}

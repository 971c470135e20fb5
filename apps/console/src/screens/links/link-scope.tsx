import { Navigate, Outlet, useLocation, useNavigate, useOutletContext } from 'react-router';
import { LonePage } from '../../display/lone-page.tsx';
import { useVisitor } from '../../session/visitor.tsx';

/** The link's secret, and what to call once it has signed the person in. */
export function useLink() {
  const secret = useOutletContext<string>();
  const { onSignedIn } = useVisitor();
  const navigate = useNavigate();
  return {
    secret,
    enter: () => {
      onSignedIn();
      return navigate('/', { replace: true });
    },
  };
}

/** Moves a one-time link's secret from the address bar to the tab's state, where it survives a reload. */
export function LinkScope() {
  const { pathname, hash, state } = useLocation();
  if (hash.length > 1) return <Navigate to={pathname} state={hash.slice(1)} replace />;
  if (typeof state === 'string') return <Outlet key={state} context={state} />;
  return (
    <LonePage title="This link is not whole" description="Open it again, with all that follows the #." />
  );
}

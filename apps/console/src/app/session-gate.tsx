import { useEffect, useEffectEvent } from 'react';
import { Outlet, useLocation } from 'react-router';
import { hasCode } from '../api/errors.ts';
import { BarePage } from '../display/bare-page.tsx';
import { LoadFailed, Loading } from '../display/query-states.tsx';
import { SignInPage } from '../screens/sign-in/sign-in-page.tsx';
import { Suspended } from '../session/access-denied.tsx';
import { SessionProvider } from '../session/session.tsx';
import { SignOutLink } from '../session/sign-out-link.tsx';
import { useMe, useVisitor } from '../session/visitor.tsx';

/** Shows sign-in in place of the view, so that the view's URL is still there afterwards. */
export function SessionGate({ needsPerson = false }: { needsPerson?: boolean }) {
  const visitor = useVisitor();
  const token = needsPerson ? '' : visitor.token;
  const { data: me, error, refetch } = useMe(token);
  const { pathname, search } = useLocation();
  const here = `/console${pathname}${search}`;

  const isRejected = token !== '' && me === null;
  const dropToken = useEffectEvent(() =>
    visitor.dropToken('Your token has been revoked or has expired. Sign in with another.'),
  );
  useEffect(() => {
    if (isRejected) dropToken();
  }, [isRejected]);

  if (me === null || (visitor.tokenProblem && !needsPerson)) {
    return isRejected ? (
      <Loading label="Signing out" />
    ) : (
      <SignInPage next={here} takesToken={!needsPerson} />
    );
  }
  // A token has no other tenant, so nothing is left to show.
  if (hasCode(error, 'tenant_suspended')) {
    return (
      <BarePage title="Berth" footer={<SignOutLink>Sign out</SignOutLink>}>
        <Suspended />
      </BarePage>
    );
  }
  if (!me) {
    if (!error) return <Loading label="Signing in" />;
    return (
      <BarePage title="Berth" footer={token && <SignOutLink>Sign out</SignOutLink>}>
        <LoadFailed what="your account" error={error} retry={refetch} />
      </BarePage>
    );
  }
  return (
    <SessionProvider key={token || me.id} token={token} me={me} reloadMe={refetch}>
      <Outlet />
    </SessionProvider>
  );
}

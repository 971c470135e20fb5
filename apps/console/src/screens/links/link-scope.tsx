import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link, Navigate, Outlet, useLocation, useNavigate, useOutletContext } from 'react-router';
import { publicApi } from '../../api/client.ts';
import { LonePage } from '../../display/lone-page.tsx';
import { Loading } from '../../display/query-states.tsx';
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

/** Stands in for a link's page until Berth has said that the link can be used. */
export function UncheckedLink({ what, error }: { what: string; error: Error | null }) {
  if (!error) return <Loading label={`Loading the ${what}`} />;
  const home = (
    <Anchor component={Link} to="/" size="sm">
      Go to the console
    </Anchor>
  );
  return <LonePage title={`This ${what} cannot be used`} description={error.message} footer={home} />;
}

export function useLinkCheck(route: `POST /v1/${'setup' | 'password-reset'}/inspect`) {
  const { secret } = useLink();
  return useQuery({
    queryKey: [route, secret],
    queryFn: () => publicApi.send(route, { body: { secret } }).then(() => true),
    gcTime: 0,
  });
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

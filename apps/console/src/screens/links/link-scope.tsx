import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, Navigate, Outlet, useLocation, useNavigate, useOutletContext } from 'react-router';
import { publicApi } from '../../api/client.ts';
import { isRefusal, isUnanswered } from '../../api/errors.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { Loading } from '../../display/query-states.tsx';
import { useVisitor } from '../../session/visitor.tsx';

type InspectRoute = `POST /v1/${'setup' | 'password-reset' | 'invitations'}/inspect`;

interface OpenLink {
  secret: string;
  onReplyLost: () => void;
}

/** The link's secret, and what to call once it has signed the person in. */
export function useLink() {
  const { secret, onReplyLost } = useOutletContext<OpenLink>();
  const { onSignedIn } = useVisitor();
  const navigate = useNavigate();
  return {
    secret,
    /** For a failure to use the link. If no reply came, the link itself says whether it has been used. */
    checkIfUsed:
      (route: InspectRoute) =>
      async (error: unknown): Promise<never> => {
        const inspect = () => publicApi.send(route, { body: { secret } });
        if (isUnanswered(error) && (await inspect().then(() => false, isRefusal))) onReplyLost();
        throw error;
      },
    enter: () => {
      onSignedIn();
      return navigate('/', { replace: true });
    },
  };
}

const HOME = (
  <Anchor component={Link} to="/" size="sm">
    Go to the console
  </Anchor>
);

/** Shown in place of a link's page until Berth has said that the link can be used. */
export function UncheckedLink({ what, error }: { what: string; error: Error | null }) {
  if (!error) return <Loading label={`Loading the ${what}`} />;
  return <BarePage title={`This ${what} cannot be used`} description={error.message} footer={HOME} />;
}

export function useLinkCheck(route: InspectRoute) {
  const { secret } = useLink();
  return useQuery({
    queryKey: [route, secret],
    queryFn: () => publicApi.send(route, { body: { secret } }).then(() => true),
    gcTime: 0,
  });
}

function LinkPage({ secret }: { secret: string }) {
  const [isReplyLost, setReplyLost] = useState(false);
  if (!isReplyLost)
    return <Outlet context={{ secret, onReplyLost: () => setReplyLost(true) } satisfies OpenLink} />;
  return (
    <BarePage
      title="The link has now been used"
      description="Berth’s reply was lost, so you may have to sign in, with the password that you chose."
      footer={HOME}
    />
  );
}

/** Moves a one-time link's secret from the address bar to the tab's state, where it survives a reload. */
export function LinkScope() {
  const { pathname, hash, state } = useLocation();
  if (hash.length > 1) return <Navigate to={pathname} state={hash.slice(1)} replace />;
  if (typeof state === 'string') return <LinkPage key={state} secret={state} />;
  return (
    <BarePage title="This link is not whole" description="Open it again, with all that follows the #." />
  );
}

import { createSafeContext } from '@mantine/core';
import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { Outlet, useLocation, useNavigate } from 'react-router';
import { Api, publicApi } from '../api/client.ts';
import { nullOn } from '../api/errors.ts';
import { Loading } from '../display/query-states.tsx';
import { checkToken } from './check-token.ts';
import { createQueryClient } from './query-client.ts';
import { useStored } from './use-stored.ts';

/** What this browser holds, whether or not anyone is signed in. */
interface Visitor {
  /** Empty if none is kept. It wins over the cookie, so a person's signing in drops it. */
  token: string;
  tokenProblem: string | undefined;
  /** Changes with the cookie, which no tab can watch. */
  cookieStamp: number;
  tryToken: (token: string) => Promise<boolean>;
  dropToken: (problem?: string) => void;
  onSignedIn: () => void;
  signOut: () => Promise<void>;
}

const [VisitorContext, useVisitor] = createSafeContext<Visitor>('This view needs a visitor.');
export { useVisitor };

/** Whom the token stands for, or without one the cookie. Null for nobody. */
export function useMe(token = '') {
  const { cookieStamp } = useVisitor();
  return useQuery({
    queryKey: ['me', token || cookieStamp],
    queryFn: () => new Api({ token }).send('GET /v1/me').catch(nullOn(401)),
    gcTime: 0,
  });
}

/** `URLSearchParams` would read the `+` of a base64 token as a space. */
const tokenIn = (hash: string) => new URLSearchParams(hash.slice(1).replaceAll('+', '%2B')).get('token');

async function endCookieLogin(): Promise<void> {
  const me = await publicApi.send('GET /v1/me').catch(nullOn(401));
  if (me) await new Api({ csrfToken: me.csrf_token }).send('POST /v1/sign-out');
}

export function VisitorRoot() {
  const [client] = useState(createQueryClient);
  const [token, setToken] = useStored('token', '');
  const [cookieStamp, setCookieStamp] = useStored('cookie-stamp', 0);
  const [tokenProblem, setTokenProblem] = useState<string>();
  const [isCheckingLink, setCheckingLink] = useState(false);
  const { pathname, search, hash } = useLocation();
  const navigate = useNavigate();

  function dropToken(problem?: string) {
    setToken('');
    setTokenProblem(problem);
  }
  function resetSignIn() {
    dropToken();
    setCookieStamp(Date.now());
  }
  async function tryToken(candidate: string) {
    const problem = await checkToken(candidate);
    setTokenProblem(problem);
    if (!problem) setToken(candidate);
    return !problem;
  }
  async function signOut() {
    await endCookieLogin();
    resetSignIn();
  }

  const linked = tokenIn(hash);
  const followLink = useEffectEvent((candidate: string) => {
    setCheckingLink(true);
    void navigate({ pathname, search }, { replace: true });
    void tryToken(candidate).finally(() => setCheckingLink(false));
  });
  useEffect(() => {
    if (linked !== null) followLink(linked);
  }, [linked]);

  if (linked !== null || isCheckingLink) return <Loading label="Signing in" />;
  return (
    <VisitorContext
      value={{ token, tokenProblem, cookieStamp, tryToken, dropToken, onSignedIn: resetSignIn, signOut }}
    >
      <QueryClientProvider client={client}>
        <Outlet />
      </QueryClientProvider>
    </VisitorContext>
  );
}

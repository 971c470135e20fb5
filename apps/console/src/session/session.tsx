import type { Me } from '@berth/contracts';
import { createSafeContext } from '@mantine/core';
import { MutationCache, QueryCache, type QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, useMemo, useState } from 'react';
import { Api } from '../api/client.ts';
import { hasStatus } from '../api/errors.ts';
import { createQueryClient } from './query-client.ts';

interface Session {
  api: Api;
  me: Me;
}

const [SessionContext, useSession] = createSafeContext<Session>('This view needs a session.');
export { useSession };

interface Props {
  token: string;
  me: Me;
  reloadMe: () => Promise<unknown>;
  children: ReactNode;
}

/** Give it a `key` for each token and person: the cache lives here, so that none sees what another has loaded. */
export function SessionProvider({ token, me, reloadMe, children }: Props) {
  const [client] = useState(() => {
    // The login may have ended, or the role changed.
    const onError = (error: Error) => {
      if (hasStatus(error, 401) || hasStatus(error, 403)) void reloadMe();
    };
    const reload = () => Promise.all([made.invalidateQueries(), reloadMe()]);
    const made: QueryClient = createQueryClient({
      queryCache: new QueryCache({ onError }),
      // Changes are rare and views are small, so each change reloads whatever is on screen.
      mutationCache: new MutationCache({
        onSuccess: reload,
        // A change that got no reply may have been made.
        onError: (error) => (hasStatus(error, 0) ? void reload() : onError(error)),
      }),
    });
    return made;
  });
  const session = useMemo(() => ({ api: new Api({ token, csrfToken: me.csrf_token }), me }), [token, me]);
  return (
    <SessionContext value={session}>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </SessionContext>
  );
}

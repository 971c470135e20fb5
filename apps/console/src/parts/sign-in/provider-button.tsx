import type { BeginProviderSignIn } from '@berth/contracts';
import { Button } from '@mantine/core';
import { type Api, publicApi } from '../../api/client.ts';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useVisitor } from '../../session/visitor.tsx';
import { nextForProvider } from './long-destination.tsx';

export const useSignInOptions = (tenant?: string, failure?: string) =>
  publicApi.useQuery('GET /v1/sign-in/options', { query: { tenant, failure } });

interface Props {
  request: BeginProviderSignIn;
  /** A person's own, to add the provider to their account. Otherwise it is a fresh sign-in. */
  api?: Api;
  size?: 'xs';
  children: string;
}

export function ProviderButton({ request, api = publicApi, size, children }: Props) {
  const { dropToken } = useVisitor();
  const { mutate, isPending, error } = useAction({
    async mutationFn() {
      const { url } = await api.send('POST /v1/sign-in/provider', {
        body: { ...request, next: nextForProvider(request.next) },
      });
      dropToken();
      location.assign(url);
    },
  });
  return (
    <>
      <Button variant="default" size={size} loading={isPending} onClick={() => mutate()}>
        {children}
      </Button>
      <ProblemAlert problem={error?.message} />
    </>
  );
}

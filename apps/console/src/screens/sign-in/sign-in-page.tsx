import { Alert, Anchor, Code, Divider, Group } from '@mantine/core';
import { useState } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { publicApi } from '../../api/client.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { routeOf, safeNext, tenantSlug } from '../../parts/sign-in/destinations.ts';
import { NewAccountForm, PasswordForm, TenantForm, TokenForm } from '../../parts/sign-in/forms.tsx';
import { ProviderButton, useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { useVisitor } from '../../session/visitor.tsx';
import { LinkPage } from './link-page.tsx';

const WAYS = {
  password: 'Use a password',
  tenant: 'Use your tenant’s provider',
  signUp: 'Create an account',
  token: 'Use a token',
};
type Way = keyof typeof WAYS;

interface Props {
  /** Where a provider is to send the person afterwards. */
  next: string;
  takesToken: boolean;
  onDone?: () => unknown;
}

export function SignInPage({ next, takesToken, onDone }: Props) {
  const { onSignedIn, tokenProblem } = useVisitor();
  const [params] = useSearchParams();
  const [tenant, setTenant] = useState(tenantSlug(params.get('tenant')));
  const { data: options, error } = useSignInOptions(tenant, params.get('failure') ?? undefined);
  const [way, setWay] = useState<Way>(takesToken && tokenProblem ? 'token' : 'password');

  const offered = { password: true, tenant: true, signUp: options?.sign_up, token: takesToken };
  const others = (Object.keys(WAYS) as Way[]).filter((other) => other !== way && offered[other]);
  function finish() {
    onSignedIn();
    return onDone?.();
  }
  function chooseTenant(slug: string) {
    setTenant(slug);
    setWay('password');
  }

  const footer = (
    <>
      <Group justify="center" gap="xs" style={{ columnGap: '1.25rem' }}>
        {others.map((other) => (
          <Anchor key={other} component="button" size="xs" onClick={() => setWay(other)}>
            {WAYS[other]}
          </Anchor>
        ))}
      </Group>
      {way === 'password' && (
        <span>
          Lost your password? The operator can run <Code fz={11}>berth reset-password</Code>.
        </span>
      )}
    </>
  );
  return (
    <BarePage
      title={way === 'signUp' ? 'Create your account' : 'Sign in to Berth'}
      description={tenant ? `to continue to ${tenant}` : 'Watch every call to your MCP servers.'}
      footer={footer}
    >
      <ProblemAlert problem={options?.failure ?? error?.message} />
      {way === 'password' && options?.needs_setup && (
        <Alert role="note" p="sm">
          Berth has no operator yet. Open the link that <Code>berth start</Code> printed to create one.
        </Alert>
      )}
      {way === 'password' && options?.provider && (
        <>
          <ProviderButton request={{ tenant, next }}>{`Sign in with ${options.provider}`}</ProviderButton>
          <Divider label="or" />
        </>
      )}
      {way === 'password' && <PasswordForm onDone={finish} />}
      {way === 'tenant' && <TenantForm onFound={chooseTenant} />}
      {way === 'signUp' && (
        <NewAccountForm
          submit="Create account"
          action={(body) => publicApi.send('POST /v1/sign-up', { body })}
          onDone={finish}
        />
      )}
      {way === 'token' && <TokenForm onDone={onDone} />}
    </BarePage>
  );
}

/** Also for someone who is signed in, since a tenant's link is how they join it. */
export function SignInRoute() {
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const next = safeNext(params.get('next'));
  if (params.has('link')) return <LinkPage />;
  return <SignInPage next={next} takesToken onDone={() => navigate(routeOf(next), { replace: true })} />;
}

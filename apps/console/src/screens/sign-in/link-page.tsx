import type { PendingLink, ResolveLink } from '@berth/contracts';
import { Alert, Anchor, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Link, useNavigate } from 'react-router';
import { Api, publicApi } from '../../api/client.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { Loading } from '../../display/query-states.tsx';
import { EmailField, PasswordField } from '../../forms/fields.tsx';
import { Form } from '../../forms/form.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { routeOf, safeNext } from '../../parts/sign-in/destinations.ts';
import { ProviderButton, useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { useMe, useVisitor } from '../../session/visitor.tsx';

const signInRoute = (tenant?: string | null) => `/sign-in${tenant ? `?tenant=${tenant}` : ''}`;

/** For an account without a password, which only its own provider can prove. */
function ConfirmByProvider({ pending }: { pending: PendingLink }) {
  const first = useSignInOptions().data?.provider ?? 'your first provider';
  return (
    <>
      <Text size="sm">
        Sign in with {first} first. Then choose {pending.provider} once more, and confirm.
      </Text>
      <ProviderButton
        request={{ next: `/console${signInRoute(pending.tenant)}` }}
      >{`Sign in with ${first}`}</ProviderButton>
    </>
  );
}

function ConfirmAccount({ pending }: { pending: PendingLink }) {
  const { email, provider, tenant, is_confining, has_password, is_signed_in, may_stay_apart } = pending;
  const { onSignedIn } = useVisitor();
  const csrfToken = useMe().data?.csrf_token;
  const navigate = useNavigate();
  const form = useForm({ initialValues: { password: '' } });
  async function resolve(body: ResolveLink) {
    const { url } = await new Api({ csrfToken }).send('POST /v1/sign-in/link', { body });
    onSignedIn();
    await navigate(routeOf(safeNext(url)), { replace: true });
  }
  const apart = useAction({ mutationFn: () => resolve({ stay_apart: true }) });

  const footer = (
    <>
      {may_stay_apart && (
        <Anchor component="button" size="xs" disabled={apart.isPending} onClick={() => apart.mutate()}>
          That account is not mine. Create a new one
        </Anchor>
      )}
      <Anchor component={Link} to={signInRoute(tenant)} size="xs">
        Sign in another way
      </Anchor>
    </>
  );
  return (
    <BarePage
      title="Link your account"
      description={`${email} already has an account here. Show that it is yours to sign in to it with ${provider}.`}
      footer={footer}
    >
      {is_confining && (
        <Alert role="note" p="sm">
          {provider} is {tenant}’s own provider. While it is linked, this account can belong to no other
          tenant.
        </Alert>
      )}
      {has_password || is_signed_in ? (
        <Form
          form={form}
          action={(values) => resolve(is_signed_in ? {} : values)}
          submit={`Link ${provider}`}
        >
          <EmailField readOnly required={false} value={email} />
          {!is_signed_in && <PasswordField autoFocus {...form.getInputProps('password')} />}
        </Form>
      ) : (
        <ConfirmByProvider pending={pending} />
      )}
      <ProblemAlert problem={apart.error?.message} />
    </BarePage>
  );
}

/** Shown after signing in at a provider, if the address already has an account. */
export function LinkPage() {
  const { data, error } = publicApi.useQuery('GET /v1/sign-in/link', {}, { gcTime: 0 });
  if (data) return <ConfirmAccount pending={data} />;
  if (!error) return <Loading label="Loading your account" />;
  const again = (
    <Anchor component={Link} to={signInRoute()} size="sm">
      Sign in
    </Anchor>
  );
  return <BarePage title="This sign-in cannot go on" description={error.message} footer={again} />;
}

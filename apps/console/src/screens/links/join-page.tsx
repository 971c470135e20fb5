import type { Invitation, Me } from '@berth/contracts';
import { Anchor, Divider } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { Api, publicApi } from '../../api/client.ts';
import { ignoreLostReply } from '../../api/errors.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Form } from '../../forms/form.tsx';
import { ROLES } from '../../parts/access/roles.ts';
import { NewAccountForm, PasswordForm } from '../../parts/sign-in/forms.tsx';
import { ProviderButton, useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { SignedInAs } from '../../session/sign-out-link.tsx';
import { useMe, useVisitor } from '../../session/visitor.tsx';
import { UncheckedLink, useLink } from './link-scope.tsx';

function AcceptAs({ me }: { me: Me }) {
  const { secret, enter } = useLink();
  const form = useForm();
  const accept = () =>
    new Api({ csrfToken: me.csrf_token })
      .send('POST /v1/invitations/accept', { body: { secret } })
      .catch(ignoreLostReply);
  return (
    <Form form={form} action={accept} onDone={enter} submit="Accept the invitation">
      <SignedInAs name={me.name} />
    </Form>
  );
}

function AcceptSignedOut({ invitation }: { invitation: Invitation }) {
  const { secret, checkIfUsed, enter } = useLink();
  const { onSignedIn } = useVisitor();
  const provider = useSignInOptions(invitation.tenant.slug).data?.provider;
  const [hasAccount, setHasAccount] = useState(false);
  return (
    <>
      {provider && (
        <>
          <ProviderButton
            request={{ invitation: secret, next: '/console/' }}
          >{`Join with ${provider}`}</ProviderButton>
          <Divider label="or" />
        </>
      )}
      {hasAccount ? (
        <PasswordForm onDone={onSignedIn} />
      ) : (
        <NewAccountForm
          email={invitation.email}
          submit="Create account and join"
          action={(account) =>
            publicApi
              .send('POST /v1/invitations/accept', { body: { secret, account } })
              .catch(checkIfUsed('POST /v1/invitations/inspect'))
          }
          onDone={enter}
        />
      )}
      <Anchor component="button" size="xs" onClick={() => setHasAccount(!hasAccount)}>
        {hasAccount ? 'I need an account' : 'I already have an account'}
      </Anchor>
    </>
  );
}

export function JoinPage() {
  const { secret } = useLink();
  const me = useMe();
  const { data: invitation, error } = publicApi.useQuery(
    'POST /v1/invitations/inspect',
    { body: { secret } },
    { gcTime: 0 },
  );
  if (!invitation) return <UncheckedLink what="invitation" error={error} />;
  const { tenant, role, email } = invitation;
  return (
    <BarePage
      title={`Join ${tenant.slug}`}
      description={
        <>
          You are invited as <b>{role}</b>. {ROLES[role].meaning}
        </>
      }
      footer={email && `This invitation is only for ${email}.`}
    >
      <Loaded what="your account" query={me}>
        {(found) => (found ? <AcceptAs me={found} /> : <AcceptSignedOut invitation={invitation} />)}
      </Loaded>
    </BarePage>
  );
}

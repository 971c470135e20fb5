import type { Provider } from '@berth/contracts';
import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { CopyField } from '../../display/copy-field.tsx';
import { Facts } from '../../display/facts.tsx';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { PasswordField, WordsField } from '../../forms/fields.tsx';
import { useSession } from '../../session/session.tsx';

/** The provider wants the redirect URI before it gives out a client id, so it is shown before the API can say it. */
const blank = (): Provider => ({
  name: '',
  issuer: '',
  client_id: '',
  scopes: [],
  groups_claim: 'groups',
  redirect_uri: `${location.origin}/v1/sign-in/callback`,
});

export function ProviderForm({ tenantId, provider }: { tenantId: string | null; provider: Provider | null }) {
  const { api } = useSession();
  const { redirect_uri, ...known } = provider ?? blank();
  const form = useForm({ initialValues: { ...known, client_secret: '' } });
  const text = (field: keyof typeof known) => ({
    required: true,
    autoComplete: 'off',
    ...form.getInputProps(field),
  });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        tenantId
          ? api.send('PUT /v1/tenants/:tid/provider', { tid: tenantId, body: values })
          : api.send('PUT /v1/provider', { body: values })
      }
      submit="Save"
    >
      <Facts
        facts={{
          'Register a web client at the provider, with this redirect URI': (
            <CopyField what="the redirect URI" value={redirect_uri} />
          ),
        }}
      />
      <TextInput
        label="Name"
        description="The button reads “Sign in with …”."
        data-autofocus
        {...text('name')}
      />
      <TextInput label="Issuer" placeholder="https://accounts.example.com" {...text('issuer')} />
      <TextInput label="Client id" {...text('client_id')} />
      <PasswordField
        label="Client secret"
        description={provider && 'It is never shown, so enter it again.'}
        autoComplete="new-password"
        {...form.getInputProps('client_secret')}
      />
      <WordsField
        label="More scopes"
        description="Besides openid, email and profile."
        {...form.getInputProps('scopes')}
      />
      <TextInput label="Groups claim" {...text('groups_claim')} />
    </DialogForm>
  );
}

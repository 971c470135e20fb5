import type { Provider } from '@berth/contracts';
import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { BERTH_URL } from '../../api/public-path.ts';
import { CopyField } from '../../display/copy-field.tsx';
import { Facts } from '../../display/facts.tsx';
import { DialogForm } from '../../forms/dialog-button.tsx';
import { PasswordField, WordsField } from '../../forms/fields.tsx';
import { useSession } from '../../session/session.tsx';

/** The provider wants the redirect URI before it gives out a client id, so it is shown before the API can say it. */
const blank = (): Provider => ({
  name: '',
  issuer: '',
  discovery_url: null,
  client_id: '',
  scopes: [],
  groups_claim: 'groups',
  redirect_uri: `${BERTH_URL}/v1/sign-in/callback`,
});

/** A null tenant means the whole installation. */
export const useProviderApi = (tenantId: string | null) => ({
  api: useSession().api.within({ tid: tenantId ?? '' }),
  path: `/v1${tenantId ? '/tenants/:tid' : ''}/provider` as const,
});

export function ProviderForm({ tenantId, provider }: { tenantId: string | null; provider: Provider | null }) {
  const { api, path } = useProviderApi(tenantId);
  const { redirect_uri, discovery_url, ...known } = provider ?? blank();
  const form = useForm({
    initialValues: { ...known, discovery_url: discovery_url ?? '', client_secret: '' },
  });
  const text = (field: keyof typeof known) => ({
    required: true,
    autoComplete: 'off',
    ...form.getInputProps(field),
  });
  return (
    <DialogForm
      form={form}
      action={(values) =>
        api.send(`PUT ${path}`, { body: { ...values, discovery_url: values.discovery_url.trim() || null } })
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
      <TextInput
        label="Discovery URL"
        description="Only where the provider's metadata is not below its issuer, as with Azure AD B2C."
        autoComplete="off"
        {...form.getInputProps('discovery_url')}
      />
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
      <TextInput
        label="Groups claim"
        description="A name, or a path such as realm_access.roles."
        {...text('groups_claim')}
      />
    </DialogForm>
  );
}

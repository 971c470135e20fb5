import { Group, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Titled } from '../../display/cells.tsx';
import { PaddedPanel } from '../../display/panel.tsx';
import { paths } from '../../display/paths.ts';
import { CloseDialog, DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { NewPasswordField, PasswordField } from '../../forms/fields.tsx';
import { ProviderButton, useSignInOptions } from '../../parts/sign-in/provider-button.tsx';
import { usePerson } from '../../session/person-scope.tsx';
import { useSession } from '../../session/session.tsx';

const Changed = () => (
  <Stack align="flex-end">
    <Text role="status" size="sm" w="100%">
      Your password is changed, and your other logins have ended.
    </Text>
    <CloseDialog>Done</CloseDialog>
  </Stack>
);

function ChangePasswordForm() {
  const { api } = useSession();
  const form = useForm({ initialValues: { current: '', password: '' } });
  return (
    <DialogForm
      form={form}
      action={(body) => api.send('PUT /v1/me/password', { body })}
      submit="Change password"
      outcome={() => <Changed />}
    >
      <PasswordField label="Current password" data-autofocus {...form.getInputProps('current')} />
      <NewPasswordField label="New password" {...form.getInputProps('password')} />
    </DialogForm>
  );
}

function UnlinkForm() {
  const { api } = useSession();
  const form = useForm({ initialValues: { current: '' } });
  return (
    <DialogForm
      form={form}
      action={(body) => api.send('POST /v1/me/provider/unlink', { body })}
      submit="Unlink"
    >
      <Text size="sm">You will sign in with your password only, and your other logins will end.</Text>
      <PasswordField data-autofocus {...form.getInputProps('current')} />
    </DialogForm>
  );
}

export function SignInPanel() {
  const { api } = useSession();
  const { has_password, has_provider } = usePerson();
  const offered = useSignInOptions().data?.provider;
  return (
    <PaddedPanel title="Signing in" fz="0.8125rem">
      <Group justify="space-between">
        <Titled
          title="Password"
          note={has_password ? 'Changing it ends your other logins.' : 'You have none here.'}
        />
        {has_password && (
          <DialogButton label="Change password" title="Change your password" look="plain">
            <ChangePasswordForm />
          </DialogButton>
        )}
      </Group>
      {(has_provider || offered) && (
        <Group justify="space-between">
          <Titled
            title="Provider"
            note={
              has_provider
                ? 'You can sign in through your provider.'
                : `Link ${offered} to sign in with either.`
            }
          />
          {has_provider && has_password && (
            <DialogButton label="Unlink" title="Unlink your provider" look="plain">
              <UnlinkForm />
            </DialogButton>
          )}
          {!has_provider && (
            <ProviderButton api={api} size="xs" request={{ link: true, next: `/console${paths.account}` }}>
              {`Link ${offered}`}
            </ProviderButton>
          )}
        </Group>
      )}
    </PaddedPanel>
  );
}

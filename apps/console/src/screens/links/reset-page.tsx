import { useForm } from '@mantine/form';
import { publicApi } from '../../api/client.ts';
import { BarePage } from '../../display/bare-page.tsx';
import { NewPasswordField } from '../../forms/fields.tsx';
import { Form } from '../../forms/form.tsx';
import { UncheckedLink, useLink, useLinkCheck } from './link-scope.tsx';

export function ResetPage() {
  const { secret, checkIfUsed, enter } = useLink();
  const form = useForm({ initialValues: { password: '' } });
  const { isSuccess, error } = useLinkCheck('POST /v1/password-reset/inspect');
  if (!isSuccess) return <UncheckedLink what="link" error={error} />;
  return (
    <BarePage title="Choose a new password" description="This signs you in here, and out everywhere else.">
      <Form
        form={form}
        action={({ password }) =>
          publicApi
            .send('POST /v1/password-reset', { body: { secret, password } })
            .catch(checkIfUsed('POST /v1/password-reset/inspect'))
        }
        onDone={enter}
        submit="Set password"
      >
        <NewPasswordField label="New password" autoFocus {...form.getInputProps('password')} />
      </Form>
    </BarePage>
  );
}

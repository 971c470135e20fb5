import type { OwnConnection } from '@berth/contracts';
import { Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { ignoreLostReply } from '../../api/errors.ts';
import { Facts } from '../../display/facts.tsx';
import { Notice } from '../../display/notice.tsx';
import { DialogButton, useCloseDialog } from '../../forms/dialog-button.tsx';
import { Form } from '../../forms/form.tsx';
import { useSession } from '../../session/session.tsx';

interface Props {
  connection: OwnConnection;
  /** The console's path to come back to from the service. */
  next?: string;
  onConnected?: () => unknown;
}

/** Says where a credential will go and who can see its calls, and then takes a key or leads to the service. */
export function ConnectForm({ connection, next, onConnected }: Props) {
  const { api } = useSession();
  const { id, name, type, status, hosts, help, servers, scopes, signs_in_at, revision, is_recorded } =
    connection;
  const form = useForm({ initialValues: { value: '' } });
  const onlyAgrees = status === 'unconfirmed';
  const takesKey = type === 'key' && !onlyAgrees;

  async function connect({ value }: { value: string }) {
    const shown = { revision, is_recorded };
    if (type === 'key' || onlyAgrees) {
      await api
        .send('PUT /v1/me/connections/:id', {
          id,
          body: { ...shown, value: takesKey ? value : undefined },
        })
        .catch(ignoreLostReply);
      return await onConnected?.();
    }
    return location.assign(
      (await api.send('POST /v1/me/connections/:id/authorize', { id, body: { ...shown, next } })).url,
    );
  }
  return (
    <Form
      form={form}
      action={connect}
      submit={onlyAgrees ? 'Agree' : takesKey ? `Connect ${name}` : `Sign in at ${signs_in_at}`}
    >
      <Stack gap="xs">
        {help && (
          <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
            {help}
          </Text>
        )}
        <Facts
          facts={{
            'Sent only to': hosts.join(', '),
            'Used by': servers.join(', ') || 'No server yet',
            Scopes: scopes.join(' '),
          }}
        />
        {is_recorded ? (
          <Notice tone="warning">
            This project’s traces keep what your calls send and get, and its members can read that.
          </Notice>
        ) : (
          <Text size="xs" c="dimmed">
            Nobody can read your credential, and traces leave out what your calls send and get.
          </Text>
        )}
        {takesKey && (
          <TextInput
            label={`Your key for ${name}`}
            type="password"
            autoComplete="off"
            data-1p-ignore
            required
            {...form.getInputProps('value')}
          />
        )}
      </Stack>
    </Form>
  );
}

function FormInDialog({ onConnected, ...props }: Props) {
  const close = useCloseDialog();
  return <ConnectForm {...props} onConnected={() => Promise.resolve(onConnected?.()).then(close)} />;
}

/** For a list of connections, where each has a line and no room for its form. */
export const ConnectButton = (props: Props) => (
  <DialogButton label="Connect" title={`Connect ${props.connection.name}`}>
    <FormInDialog {...props} />
  </DialogButton>
);

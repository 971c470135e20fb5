import type { OwnConnection } from '@berth/contracts';
import { Group, Paper, Stack, Text } from '@mantine/core';
import { useLocation } from 'react-router';
import { Hint } from '../../display/text.tsx';
import { DialogButton, useCloseDialog } from '../../forms/dialog-button.tsx';
import { ConnectForm } from '../../parts/connections/connect-form.tsx';
import { ConnectionStatusTag } from '../../parts/connections/status-tag.tsx';

interface Props {
  connections: OwnConnection[];
  onChange: () => unknown;
}

/** So that the first call works. One that is passed over is asked for when a call needs it. */
export function ConsentConnections({ connections, onChange }: Props) {
  const { pathname, search } = useLocation();
  return connections.map((connection) => (
    <Paper key={connection.id} component="section" aria-label={connection.name} withBorder p="sm">
      <Stack gap="xs">
        <Group justify="space-between" gap="xs">
          <Text size="sm" fw={600}>
            Your account at {connection.name}
          </Text>
          <ConnectionStatusTag status={connection.status} />
        </Group>
        {connection.status !== 'connected' && (
          <ConnectForm connection={connection} next={`/console${pathname}${search}`} onConnected={onChange} />
        )}
      </Stack>
    </Paper>
  ));
}

function ConnectDialog({ connection, onChange }: Pick<Props, 'onChange'> & { connection: OwnConnection }) {
  const { pathname, search } = useLocation();
  const close = useCloseDialog();
  const onConnected = async () => {
    await onChange();
    close();
  };
  return (
    <ConnectForm connection={connection} next={`/console${pathname}${search}`} onConnected={onConnected} />
  );
}

/** A tenant's servers may need many accounts, so each gets a line and no form. */
export function AccountsToConnect({ connections, onChange }: Props) {
  const lacking = connections.filter(({ status }) => status !== 'connected');
  if (lacking.length === 0) return null;
  return (
    <Paper component="section" aria-label="Accounts to connect" withBorder p="sm">
      <Stack gap="xs">
        <Text size="sm" fw={600}>
          Accounts that you still have to connect
        </Text>
        {lacking.map((connection) => (
          <Group key={connection.id} justify="space-between" gap="xs" wrap="nowrap">
            <Text size="sm">
              {connection.name} <Hint span>for {connection.servers.join(', ')}</Hint>
            </Text>
            <DialogButton label="Connect" title={`Connect ${connection.name}`}>
              <ConnectDialog connection={connection} onChange={onChange} />
            </DialogButton>
          </Group>
        ))}
        <Hint>You can leave any for later. A tool that needs one asks you then.</Hint>
      </Stack>
    </Paper>
  );
}

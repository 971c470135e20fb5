import type { OwnConnection } from '@berth/contracts';
import { Group, Paper, Stack, Text } from '@mantine/core';
import { Hint } from '../../display/text.tsx';
import { ConnectButton, ConnectForm } from '../../parts/connections/connect-form.tsx';
import { ConnectionStatusTag } from '../../parts/connections/status-tag.tsx';

interface Props {
  connections: OwnConnection[];
  /** The consent page, to come back to from a service. */
  next: string;
  onConnected: () => unknown;
}

/** So that the first call works. One that is passed over is asked for when a call needs it. */
export function ConsentConnections({ connections, ...form }: Props) {
  return connections.map((connection) => (
    <Paper key={connection.id} component="section" aria-label={connection.name} withBorder p="sm">
      <Stack gap="xs">
        <Group justify="space-between" gap="xs">
          <Text size="sm" fw={600}>
            Your account at {connection.name}
          </Text>
          <ConnectionStatusTag status={connection.status} />
        </Group>
        {connection.status !== 'connected' && <ConnectForm connection={connection} {...form} />}
      </Stack>
    </Paper>
  ));
}

/** A tenant's servers may need many accounts, so each gets a line and no form. */
export function AccountsToConnect({ connections, ...form }: Props) {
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
            <ConnectButton connection={connection} {...form} />
          </Group>
        ))}
        <Hint>You can leave any for later. A tool that needs one asks you then.</Hint>
      </Stack>
    </Paper>
  );
}

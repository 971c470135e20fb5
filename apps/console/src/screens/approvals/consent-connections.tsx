import type { OwnConnection } from '@berth/contracts';
import { Group, Paper, Stack, Text } from '@mantine/core';
import { useLocation } from 'react-router';
import { ConnectForm } from '../../parts/connections/connect-form.tsx';
import { ConnectionStatusTag } from '../../parts/connections/status-tag.tsx';

/** So that the first call works. One that is passed over is asked for when a call needs it. */
export function ConsentConnections({
  connections,
  onChange,
}: {
  connections: OwnConnection[];
  onChange: () => unknown;
}) {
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

import { Code, EmptyState, Group, Paper, Stack, Text } from '@mantine/core';
import { IconActivity, IconFilterOff, IconRocket } from '@tabler/icons-react';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { Loading } from '../../display/query-states.tsx';
import { SampleTrafficButton } from '../../parts/demo/sample-traffic-button.tsx';
import { useServers } from '../../parts/servers/use-servers.ts';
import type { View } from '../../parts/traces/views.ts';

const POLL_MS = 3000;
const MOST_SERVERS = 8;

export function NoMatches({ isPartial }: { isPartial: boolean }) {
  return (
    <EmptyState
      py={64}
      px="md"
      variant="light"
      color="gray"
      icon={<IconFilterOff />}
      title={isPartial ? 'Nothing matches so far' : 'Nothing matches these filters'}
      description={
        isPartial ? 'Older entries have not been searched yet.' : 'Entries that match will appear here.'
      }
    />
  );
}

export function NoneOfType({ view: { Icon, hint } }: { view: View }) {
  return (
    <EmptyState
      py={64}
      px="md"
      variant="light"
      icon={<Icon />}
      title="None yet"
      description={`${hint} They appear here as they happen.`}
    >
      <EmptyState.Actions>
        <SampleTrafficButton variant="default" />
      </EmptyState.Actions>
    </EmptyState>
  );
}

export function NoTracesYet() {
  const { data: servers, isFetched } = useServers({ pollMs: POLL_MS });
  if (!isFetched) return <Loading label="Loading servers" />;
  if (servers?.length === 0) {
    return (
      <EmptyState py={64} px="md" variant="light" icon={<IconRocket />} title="No servers yet">
        <EmptyState.Description>
          Run <Code>berth deploy</Code> in your server’s folder. Its calls, and those of functions, will
          appear here.
        </EmptyState.Description>
      </EmptyState>
    );
  }
  return (
    <Stack py={64} px="md" align="center">
      <EmptyState
        variant="light"
        icon={<IconActivity />}
        title="Waiting for the first call"
        description="Point an MCP client at a server, and each request appears here as it happens."
      />
      <SampleTrafficButton size="sm" />
      <Stack gap="xs" w={560} maw="100%">
        {servers?.slice(0, MOST_SERVERS).map(({ slug, url, auth }) => (
          <Paper key={slug} withBorder px="sm" py="xs" bg="var(--sunken)">
            <Group justify="space-between" gap="xs">
              <Text size="sm" fw={600}>
                {slug}
              </Text>
              <Text size="xs" c="dimmed">
                {auth === 'none' ? 'Public' : 'Needs a member’s sign-in, or a token'}
              </Text>
            </Group>
            <Group justify="space-between" wrap="nowrap" mt={4}>
              <Text size="xs" ff="monospace" style={{ overflowWrap: 'anywhere' }}>
                {url}
              </Text>
              <CopyIcon what={`the URL of ${slug}`} value={url} />
            </Group>
          </Paper>
        ))}
      </Stack>
    </Stack>
  );
}

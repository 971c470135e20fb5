import { Code, Group, Paper, Stack, Text } from '@mantine/core';
import { IconActivity, IconFilterOff, IconRocket } from '@tabler/icons-react';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { Empty } from '../../display/empty.tsx';
import { Loading } from '../../display/query-states.tsx';
import { Hint } from '../../display/text.tsx';
import { SampleTrafficButton } from '../../parts/demo/sample-traffic-button.tsx';
import { useServers } from '../../parts/servers/use-server.ts';
import type { View } from '../../parts/traces/views.ts';

const POLL_MS = 3000;
const MOST_SERVERS = 8;

export function NoMatches({ isPartial }: { isPartial: boolean }) {
  const title = isPartial ? 'Nothing matches so far' : 'Nothing matches these filters';
  return (
    <Empty color="gray" icon={<IconFilterOff />} title={title}>
      {isPartial ? 'Older entries have not been searched yet.' : 'Entries that match will appear here.'}
    </Empty>
  );
}

export const NoneOfType = ({ view: { Icon, hint } }: { view: View }) => (
  <Empty icon={<Icon />} title="None yet" action={<SampleTrafficButton variant="default" />}>
    {hint} They appear here as they happen.
  </Empty>
);

export function NoTracesYet() {
  const { data: servers, isFetched } = useServers(POLL_MS);
  if (!isFetched) return <Loading label="Loading servers" />;
  if (servers?.length === 0) {
    return (
      <Empty icon={<IconRocket />} title="No servers yet">
        Run <Code>berth deploy</Code> in your server’s folder. Its calls, and those of functions, will appear
        here.
      </Empty>
    );
  }
  return (
    <Stack py={64} px="md" align="center">
      <Empty py={0} icon={<IconActivity />} title="Waiting for the first call">
        Point an MCP client at a server, and each request appears here as it happens.
      </Empty>
      <SampleTrafficButton size="sm" />
      <Stack gap="xs" w={560} maw="100%">
        {servers?.slice(0, MOST_SERVERS).map(({ slug, url, auth }) => (
          <Paper key={slug} withBorder px="sm" py="xs" bg="var(--sunken)">
            <Group justify="space-between" gap="xs">
              <Text size="sm" fw={600}>
                {slug}
              </Text>
              <Hint>{auth === 'none' ? 'Public' : 'Needs a member’s sign-in, or a token'}</Hint>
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

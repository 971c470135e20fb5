import { type ClientName, clientSetup } from '@berth/ui-shared/client-setups';
import { Group, Stack, Text } from '@mantine/core';
import { useOs } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { CodeBlock, JsonBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';

const PLATFORMS: Record<string, string> = { macos: 'darwin', windows: 'win32' };

/** How to set a client up on the machine that this browser runs on. */
export const useClientSetup = (client: ClientName, target: Parameters<typeof clientSetup>[1]) =>
  clientSetup(client, target, { platform: PLATFORMS[useOs()] ?? 'linux', berth: ['berth'] });

interface Props {
  title: ReactNode;
  what: string;
  text: string;
  isJson?: boolean;
}

export const Snippet = ({ title, what, text, isJson }: Props) => (
  <Stack gap={6}>
    <Group justify="space-between" wrap="nowrap">
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {title}
      </Text>
      <CopyIcon what={what} value={text} />
    </Group>
    {isJson ? <JsonBlock json={text} /> : <CodeBlock>{text}</CodeBlock>}
  </Stack>
);

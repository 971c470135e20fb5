import {
  CLIENT_NAMES,
  CLIENT_TITLES,
  type ClientName,
  clientSetup,
  installLinks,
} from '@berth/ui-shared/client-setups';
import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { useOs } from '@mantine/hooks';
import { IconDownload } from '@tabler/icons-react';
import { useState } from 'react';
import { pretty } from '../../api/json.ts';
import { BERTH_URL } from '../../api/public-path.ts';
import { CodeBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { Segments } from '../../display/segments.tsx';
import { Hint } from '../../display/text.tsx';

const PLATFORMS: Record<string, string> = { macos: 'darwin', windows: 'win32' };

interface Props {
  slug: string;
  url: string;
}

export function InstallButtons(target: Props) {
  const links = installLinks(target);
  return (['cursor', 'vscode'] as const).map((client) => (
    <Button
      key={client}
      component="a"
      href={links[client]}
      size="xs"
      leftSection={<IconDownload size={14} />}
    >
      Add to {CLIENT_TITLES[client]}
    </Button>
  ));
}

/** What to paste into a client that has no install link. */
export function ClientEntries(target: Props) {
  const [client, setClient] = useState<ClientName>('claude-code');
  const machine = { platform: PLATFORMS[useOs()] ?? 'linux', berth: ['berth'] };
  const { file, config, command } = clientSetup(client, { ...target, token: undefined }, machine);
  const text = command ?? pretty(config);
  return (
    <Stack gap="xs">
      <Segments
        label="Client"
        data={CLIENT_NAMES.map((value) => ({ value, label: CLIENT_TITLES[value] }))}
        value={client}
        onChange={setClient}
      />
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          {command ? (
            'Run this'
          ) : (
            <>
              Add this to <Code>{file}</Code>
            </>
          )}
        </Text>
        <CopyIcon what="the entry" value={text} />
      </Group>
      <CodeBlock>{text}</CodeBlock>
      <Hint>
        {client === 'claude-desktop' ? (
          <>
            That file takes only commands, so this one signs in with your <Code>berth login {BERTH_URL}</Code>
            . Give the command’s full path.
          </>
        ) : (
          'Any other client needs only the URL, as a remote server.'
        )}
      </Hint>
    </Stack>
  );
}

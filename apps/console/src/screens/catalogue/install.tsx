import { CLIENT_NAMES, CLIENT_TITLES, type ClientName, installLinks } from '@berth/ui-shared/client-setups';
import { Button, Code, Stack } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useState } from 'react';
import { pretty } from '../../api/json.ts';
import { BERTH_URL } from '../../api/public-path.ts';
import { Segments } from '../../display/segments.tsx';
import { Hint } from '../../display/text.tsx';
import { Snippet, useClientSetup } from '../../parts/servers/client-setup.tsx';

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
  const { file, config, command } = useClientSetup(client, { ...target, token: undefined });
  const addToFile = (
    <>
      Add this to <Code>{file}</Code>
    </>
  );
  return (
    <Stack gap="xs">
      <Segments
        label="Client"
        data={CLIENT_NAMES.map((value) => ({ value, label: CLIENT_TITLES[value] }))}
        value={client}
        onChange={setClient}
      />
      <Snippet title={command ? 'Run this' : addToFile} what="the entry" text={command ?? pretty(config)} />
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

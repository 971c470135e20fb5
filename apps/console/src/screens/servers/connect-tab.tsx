import type { ServerDetail } from '@berth/contracts';
import { CLIENT_NAMES, CLIENT_TITLES } from '@berth/ui-shared/client-setups';
import { looksPublic } from '@berth/ui-shared/public-address';
import { Code, Stack, Text } from '@mantine/core';
import { useSearchParams } from 'react-router';
import { pretty } from '../../api/json.ts';
import { BERTH_URL } from '../../api/public-path.ts';
import { CopyField } from '../../display/copy-field.tsx';
import { LinkTabs } from '../../display/link-tabs.tsx';
import { ProseLink } from '../../display/links.tsx';
import { PaddedPanel, Panel } from '../../display/panel.tsx';
import { Segments } from '../../display/segments.tsx';
import { Muted } from '../../display/text.tsx';
import { Snippet, useClientSetup } from '../../parts/servers/client-setup.tsx';
import { useProject } from '../../session/project-scope.tsx';

const WAYS = [
  { value: 'oauth', label: 'Sign in' },
  { value: 'token', label: 'Token' },
];

export function ConnectTab({ server: { slug, url, auth } }: { server: ServerDetail }) {
  const { paths } = useProject();
  const [params, setParams] = useSearchParams();
  const client = CLIENT_NAMES.find((name) => name === params.get('client')) ?? 'claude-code';
  const way = params.get('with') === 'token' && auth !== 'none' ? 'token' : 'oauth';
  const token = way === 'token' ? '<token>' : undefined;
  const { file, config, command } = useClientSetup(client, { slug, url, token });
  const isDesktop = client === 'claude-desktop';
  // Anthropic's cloud calls a connector, and not the app.
  const canBeConnector = isDesktop && way === 'oauth' && looksPublic(url);
  const tabs = CLIENT_NAMES.map((name) => ({
    label: CLIENT_TITLES[name],
    to: `?client=${name}&with=${way}`,
    isCurrent: name === client,
  }));
  return (
    <>
      <PaddedPanel title="URL" gap="xs">
        <CopyField what="the server’s URL" value={url} />
        <Muted>
          {auth === 'none'
            ? 'This server is public: the URL is all that a client needs.'
            : 'For most clients this is all you need. Paste it, and the client opens a browser for you to sign in and allow it.'}
        </Muted>
      </PaddedPanel>
      <Panel
        title="Set up a client"
        aside={
          auth !== 'none' && (
            <Segments
              label="How the client gets in"
              data={WAYS}
              value={way}
              onChange={(chosen) => setParams({ client, with: chosen }, { replace: true })}
            />
          )
        }
      >
        <LinkTabs name="Clients" tabs={tabs} isInPlace />
        <Stack p="md">
          {way === 'token' && (
            <Text size="sm">
              Replace <Code>{'<token>'}</Code> with <ProseLink to={paths.tokens}>a token</ProseLink> that has
              the <Code>mcp</Code> scope, and keep it out of version control.{' '}
              <Code>{`berth connect ${client} ${slug}`}</Code> makes one and fills it in, unless the server
              has a policy or a connection.
            </Text>
          )}
          {canBeConnector && (
            <Text size="sm">
              If the internet can reach the URL, add it as a custom connector in the app’s settings.
            </Text>
          )}
          {isDesktop && way === 'oauth' && auth !== 'none' && (
            <Text size="sm">
              The configuration below signs in with your <Code>{`berth login ${BERTH_URL}`}</Code>.
            </Text>
          )}
          {command && <Snippet title="Run this" what="the command" text={command} />}
          <Snippet
            isJson
            what="the configuration"
            text={pretty(config)}
            title={
              <>
                {command || canBeConnector ? 'Or add' : 'Add'} this to <Code>{file}</Code>
              </>
            }
          />
          {isDesktop && (
            <Muted>
              That file takes only commands, and the app starts them without your shell’s PATH.{' '}
              <Code>{`berth connect ${client} ${slug}`}</Code> prints it with the full paths of your machine.
            </Muted>
          )}
        </Stack>
      </Panel>
    </>
  );
}

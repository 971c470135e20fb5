import type { CatalogueEntry, OwnConnection } from '@berth/contracts';
import type { Match } from '@berth/ui-shared/catalogue-search';
import { Box, Code, Group, Paper, Stack, Switch, Text, Title } from '@mantine/core';
import { useLocation } from 'react-router';
import { CopyField } from '../../display/copy-field.tsx';
import { countOf } from '../../display/format.ts';
import { ErrorText, Hint, Muted } from '../../display/text.tsx';
import { DialogButton } from '../../forms/dialog-button.tsx';
import { useAction } from '../../forms/use-action.ts';
import { ConnectButton } from '../../parts/connections/connect-form.tsx';
import { ConnectionStatusTag } from '../../parts/connections/status-tag.tsx';
import { STATUS_TAGS } from '../../parts/servers/server-tags.tsx';
import { useSession } from '../../session/session.tsx';
import { ClientEntries, InstallButtons } from './install.tsx';
import { ToolList } from './tool-list.tsx';

const TOOLS_NAMED = 4;

function Account({ connection }: { connection: OwnConnection }) {
  const { name, status, tenant } = connection;
  const next = `/console${useLocation().pathname}?tenant=${tenant}`;
  return (
    <Group gap="xs">
      <Text size="xs">
        Your account at <b>{name}</b>
      </Text>
      <ConnectionStatusTag status={status} />
      {status !== 'connected' && <ConnectButton connection={connection} next={next} />}
    </Group>
  );
}

function InstallAlone({ server: { slug, url } }: { server: CatalogueEntry }) {
  return (
    <Stack>
      <Muted>Its own URL has only this server, whether you have it on or off.</Muted>
      <CopyField what={`the URL of ${slug}`} value={url} />
      <Group gap="xs">
        <InstallButtons slug={slug} url={url} />
      </Group>
      <ClientEntries slug={slug} url={url} />
    </Stack>
  );
}

export function ServerCard({ match: { server, tools: matching } }: { match: Match }) {
  const { api, me } = useSession();
  const { project_id: pid, project, slug, name, description, status, listed, tools, tools_vary } = server;
  const turn = useAction({
    mutationFn: (on: boolean) =>
      api.send('PUT /v1/projects/:pid/servers/:slug/choice', {
        pid,
        slug,
        body: { on: on === listed ? null : on },
      }),
  });
  const place = `${project}/${slug}`;
  const toolsLabel = tools_vary ? 'Show tools' : countOf(tools.length, 'tool');
  const named = matching.length > 0 ? matching : tools;
  return (
    <Paper component="section" aria-label={place} withBorder p="md" miw={0}>
      <Stack gap="xs" h="100%" style={{ overflowWrap: 'anywhere' }}>
        <Group wrap="nowrap" align="flex-start">
          <Box flex={1} miw={0}>
            <Group gap={8}>
              <Title order={2}>{slug}</Title>
              {STATUS_TAGS[status]}
            </Group>
            <Hint lineClamp={1}>
              {project}
              {name !== slug && (
                <>
                  {' '}
                  · <bdi>{name}</bdi>
                </>
              )}
            </Hint>
          </Box>
          <Switch
            aria-label={`Use ${place} at your one URL`}
            checked={turn.isPending ? turn.variables : server.on}
            disabled={!me.person}
            onChange={(event) => turn.mutate(event.currentTarget.checked)}
          />
        </Group>
        {turn.error && <ErrorText>{turn.error.message}</ErrorText>}
        {description && (
          <Text size="sm" lineClamp={3} dir="auto">
            {description}
          </Text>
        )}
        {server.members && <Hint>Combines {server.members.join(', ')}.</Hint>}
        {named.length > 0 && (
          <Group gap={4}>
            {named.slice(0, TOOLS_NAMED).map((tool, index) => (
              <Code key={index}>{tool.name}</Code>
            ))}
            {named.length > TOOLS_NAMED && <Hint>and {named.length - TOOLS_NAMED} more</Hint>}
          </Group>
        )}
        {server.connections.map((connection) => (
          <Account key={connection.id} connection={connection} />
        ))}
        <Group gap={4} mt="auto" ml={-7}>
          <DialogButton label={toolsLabel} title={`${toolsLabel} of ${slug}`} size="lg">
            <ToolList server={server} />
          </DialogButton>
          <DialogButton label="Install alone" title={`Install alone: ${slug}`} size="lg">
            <InstallAlone server={server} />
          </DialogButton>
        </Group>
      </Stack>
    </Paper>
  );
}

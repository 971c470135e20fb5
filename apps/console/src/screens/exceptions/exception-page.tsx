import type { Entry, ExceptionDetail } from '@berth/contracts';
import { Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useParams } from 'react-router';
import { hasStatus } from '../../api/errors.ts';
import { ButtonLink } from '../../display/buttons.tsx';
import { When } from '../../display/cells.tsx';
import { CodeBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { FactRow } from '../../display/facts.tsx';
import { formatTime } from '../../display/format.ts';
import { BackLink, TextLink } from '../../display/links.tsx';
import { PaddedPanel, Panel } from '../../display/panel.tsx';
import { projectPaths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { Muted } from '../../display/text.tsx';
import { searchFurther } from '../../parts/traces/search.ts';
import { SourceLines } from '../../parts/traces/source-lines.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { placeOf } from './place.ts';

const POLL_MS = 5000;
const PAGE_SIZE = 10;

const columnsIn = (projectId: string): Columns<Entry> => ({
  Message: (entry) => <TextLink to={projectPaths(projectId).span(entry)}>{entry.name || 'Error'}</TextLink>,
  Tool: minor(({ tool }) => tool),
  Version: minor(({ version }) => `v${version}`),
  Caller: minor(({ caller }) => caller),
  Time: ({ started_at }) => <When at={started_at} format={formatTime} />,
});

function Cause({ group }: { group: ExceptionDetail }) {
  const { api, id, paths } = useProject();
  const occurrences = { type: 'exception', cause: group.id } as const;
  const key = ['occurrences', id, group.id];
  const loadPage = (cursor?: string) =>
    api.send('GET /v1/projects/:pid/entries', { query: { ...occurrences, limit: PAGE_SIZE, cursor } });
  return (
    <Stack>
      <Group align="flex-start" gap="sm">
        <Box flex="1 1 16rem" miw={0} style={{ overflowWrap: 'anywhere' }}>
          <Title order={1}>{group.type || 'Error'}</Title>
          <Text lineClamp={4} style={{ whiteSpace: 'pre-wrap' }}>
            {group.message}
          </Text>
        </Box>
        <ButtonLink to={paths.trace(group.trace_id)}>Latest trace</ButtonLink>
      </Group>
      <FactRow
        facts={{
          Times: group.count.toLocaleString(),
          [group.is_function ? 'Function' : 'Server']: group.server,
          'Began in': (
            <>
              v{group.first_version} <When at={group.first_seen_at} format={formatTime} />
            </>
          ),
          'Last seen in': (
            <>
              v{group.last_version} <When at={group.last_seen_at} format={formatTime} />
            </>
          ),
        }}
      />
      <Panel title={placeOf(group) || 'Source'} aside={group.source && `As of v${group.last_version}`}>
        {group.source ? (
          <SourceLines source={group.source} thrownAt={group.line} />
        ) : (
          <Muted p="md">
            {group.file
              ? 'The code of this version is not available.'
              : 'The stack names none of your files.'}
          </Muted>
        )}
      </Panel>
      {group.stack && (
        <PaddedPanel title="Stack" aside={<CopyIcon what="the stack" value={group.stack} />} p="sm">
          <CodeBlock>{group.stack}</CodeBlock>
        </PaddedPanel>
      )}
      <PagedTable
        title="Occurrences"
        aside={<TextLink to={paths.entries(occurrences)}>Filter and follow</TextLink>}
        pages={{ key, load: (from) => searchFurther(loadPage, from) }}
        pollMs={POLL_MS}
        columns={columnsIn(id)}
        empty="None was found. Their traces may have been pruned."
      />
    </Stack>
  );
}

export function ExceptionPage() {
  const { api, paths } = useProject();
  const { causeId = '' } = useParams();
  const query = api.useQuery(
    'GET /v1/projects/:pid/exceptions/:id',
    { id: causeId },
    { refetchInterval: ({ state }) => state.data !== undefined && POLL_MS },
  );
  useDocumentTitle(`${query.data?.type ?? 'Exception'} · Berth`);
  if (hasStatus(query.error, 404))
    return <NotFound title="No such exception">It may have been pruned with its traces.</NotFound>;
  return (
    <Stack gap={6} maw="68rem" mx="auto">
      <BackLink to={paths.exceptions}>Back to exceptions</BackLink>
      <Loaded what="the exception" query={query}>
        {(group) => <Cause group={group} />}
      </Loaded>
    </Stack>
  );
}

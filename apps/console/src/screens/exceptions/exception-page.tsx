import type { Entry, ExceptionDetail } from '@berth/contracts';
import { Box, Button, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from 'react-router';
import { hasStatus } from '../../api/client.ts';
import { BackLink } from '../../display/back-link.tsx';
import { When } from '../../display/cells.tsx';
import { CodeBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { type Column, PagedTable } from '../../display/data-table.tsx';
import { NotFound } from '../../display/dead-ends.tsx';
import { FactRow } from '../../display/fact-row.tsx';
import { formatTime } from '../../display/format.ts';
import { Panel } from '../../display/panel.tsx';
import { paths } from '../../display/paths.ts';
import { Loaded } from '../../display/query-states.tsx';
import { TextLink } from '../../display/text-link.tsx';
import { searchOn } from '../../parts/traces/search.ts';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';
import { placeOf } from './place.ts';
import { SourceLines } from './source-lines.tsx';

const POLL_MS = 5000;
const PAGE_SIZE = 10;

const columnsIn = (projectId: string): Column<Entry>[] => [
  {
    title: 'Message',
    cell: ({ trace_id, span_id, name }) => (
      <TextLink to={`${paths.trace(projectId, trace_id)}?span=${span_id}`}>{name || 'Error'}</TextLink>
    ),
  },
  { title: 'Tool', cell: ({ tool }) => tool, isMinor: true },
  { title: 'Version', cell: ({ version }) => `v${version}`, isMinor: true },
  { title: 'Caller', cell: ({ caller }) => caller, isMinor: true },
  { title: 'Time', cell: ({ started_at }) => <When at={started_at} format={formatTime} /> },
];

function Cause({ group }: { group: ExceptionDetail }) {
  const { api } = useSession();
  const { id } = useProject();
  const occurrences = { type: 'exception', cause: group.id } as const;
  return (
    <Stack>
      <Group align="flex-start" gap="sm">
        <Box flex="1 1 16rem" miw={0} style={{ overflowWrap: 'anywhere' }}>
          <Title order={1}>{group.type || 'Error'}</Title>
          <Text lineClamp={4} style={{ whiteSpace: 'pre-wrap' }}>
            {group.message}
          </Text>
        </Box>
        <Button component={Link} to={paths.trace(id, group.trace_id)} variant="default" size="xs">
          Latest trace
        </Button>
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
          <Text p="md" size="sm" c="dimmed">
            {group.file
              ? 'The code of this version is not available.'
              : 'The stack names none of your files.'}
          </Text>
        )}
      </Panel>
      {group.stack && (
        <Panel title="Stack" aside={<CopyIcon what="the stack" value={group.stack} />}>
          <Box p="sm">
            <CodeBlock>{group.stack}</CodeBlock>
          </Box>
        </Panel>
      )}
      <Panel
        title="Occurrences"
        aside={<TextLink to={paths.entries(id, occurrences)}>Filter and follow</TextLink>}
      >
        <PagedTable
          name="Occurrences"
          of={[id, group.id]}
          load={(from) =>
            searchOn(
              (cursor) =>
                api.send('GET /v1/projects/:pid/entries', {
                  pid: id,
                  query: { ...occurrences, limit: PAGE_SIZE, cursor },
                }),
              from,
            )
          }
          columns={columnsIn(id)}
          empty="None was found. Their traces may have been pruned."
        />
      </Panel>
    </Stack>
  );
}

export function ExceptionPage() {
  const { api } = useSession();
  const { id } = useProject();
  const { causeId = '' } = useParams();
  const query = useQuery({
    queryKey: ['projects', id, 'exceptions', causeId],
    queryFn: () => api.send('GET /v1/projects/:pid/exceptions/:id', { pid: id, id: causeId }),
    refetchInterval: ({ state }) => state.data !== undefined && POLL_MS,
  });
  useDocumentTitle(`${query.data?.type ?? 'Exception'} · Berth`);
  if (hasStatus(query.error, 404))
    return <NotFound title="No such exception">It may have been pruned with its traces.</NotFound>;
  return (
    <Stack gap={6} maw="68rem" mx="auto">
      <BackLink to={paths.exceptions(id)}>Back to exceptions</BackLink>
      <Loaded what="the exception" query={query}>
        {(group) => <Cause group={group} />}
      </Loaded>
    </Stack>
  );
}

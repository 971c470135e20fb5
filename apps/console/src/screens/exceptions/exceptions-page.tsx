import type { ExceptionGroup } from '@berth/contracts';
import { Text } from '@mantine/core';
import { ButtonLink } from '../../display/buttons.tsx';
import { Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { formatAgo } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { Hint } from '../../display/text.tsx';
import { useReading } from '../../display/use-reading.ts';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { ServerChoice } from '../../parts/servers/server-choice.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { placeOf } from './place.ts';

const POLL_MS = 3000;

function Cause({ group }: { group: ExceptionGroup }) {
  const { paths } = useProject();
  return (
    <>
      <Text inherit fw={600}>
        <TextLink to={paths.exception(group.id)}>{group.type || 'Error'}</TextLink>{' '}
        <Hint span ff="monospace" ml={4}>
          {placeOf(group)}
        </Hint>
      </Text>
      <Text inherit lineClamp={2}>
        {group.message}
      </Text>
    </>
  );
}

const COLUMNS: Columns<ExceptionGroup> = {
  Cause: (group) => <Cause group={group} />,
  Server: minor(({ server, is_function }) => <Titled title={server} note={is_function && 'Function'} />),
  Times: ({ count }) => <Tag color="var(--red)">{count.toLocaleString()}</Tag>,
  'Began in': minor(({ first_version, first_seen_at }) => (
    <Titled title={`v${first_version}`} note={<When at={first_seen_at} />} />
  )),
  'Last seen': minor(({ last_seen_at }) => <When at={last_seen_at} format={formatAgo} />),
};

export function ExceptionsPage() {
  const { api, paths } = useProject();
  const reading = useReading();
  const server = useUrlQuery().text('server');
  const actions = (
    <>
      <ServerChoice />
      <ButtonLink to={paths.entries({ type: 'exception', server })}>Every occurrence</ButtonLink>
    </>
  );
  return (
    <Page
      title="Exceptions"
      description="What your code threw, grouped by cause, the latest first."
      actions={actions}
      isWide
    >
      <PagedTable
        name="Exceptions"
        pollMs={POLL_MS}
        reading={reading}
        pages={api.pages('GET /v1/projects/:pid/exceptions', { query: { server } })}
        columns={COLUMNS}
        empty="Nothing has been thrown. When your code throws, its cause and its line appear here."
      />
    </Page>
  );
}

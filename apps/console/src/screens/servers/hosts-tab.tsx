import type { ReachedHost, ServerDetail } from '@berth/contracts';
import { Button, Group } from '@mantine/core';
import { ignoreLostReply } from '../../api/errors.ts';
import { CodeList, Tag, Titled, When } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor } from '../../display/data-table.tsx';
import { Notice } from '../../display/notice.tsx';
import { Panel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';

const POLL_MS = 5000;

const COLUMNS: Columns<ReachedHost> = {
  Host: ({ host, allowed }) => (
    <Titled title={host} badge={!allowed && <Tag color="var(--amber)">No longer allowed</Tag>} />
  ),
  'Last reached': minor(({ last_reached_at }) => <When at={last_reached_at} />),
};

export function HostsTab({ server: { slug, settings } }: { server: ServerDetail }) {
  const { api, may } = useProject();
  const query = api.useList(
    'GET /v1/projects/:pid/servers/:slug/hosts',
    { slug },
    { refetchInterval: POLL_MS },
  );
  const limit = useAction({
    mutationFn: () =>
      api.send('POST /v1/projects/:pid/servers/:slug/hosts/limit', { slug, body: {} }).catch(ignoreLostReply),
  });
  const allowed = settings.outbound_hosts;
  const reached = query.data?.filter((each) => each.allowed).map(({ host }) => host);
  const canNarrow = reached && (!allowed || allowed.some((host) => !reached.includes(host)));
  return (
    <>
      <ProblemAlert problem={limit.error?.message} />
      {limit.data && (
        <Notice tone="success" title={`Version ${limit.data.version} of ${slug} is live`}>
          Any other host is refused. To undo this, roll back.
        </Notice>
      )}
      <Panel
        title="Hosts that it has reached"
        aside={
          may('manage') &&
          canNarrow && (
            <Button size="xs" loading={limit.isPending} onClick={() => limit.mutate()}>
              {reached.length > 0 ? 'Limit it to these' : 'Allow no host'}
            </Button>
          )
        }
      >
        <LoadedTable
          name="Hosts"
          columns={COLUMNS}
          query={{ ...query, data: query.data?.map((each) => ({ ...each, id: each.host })) }}
          empty="None yet."
        />
        <Group px="md" py="sm" gap="xs" style={{ borderTop: '1px solid var(--faint-line)' }}>
          <Muted>
            {!allowed
              ? 'It may reach any public host.'
              : allowed.length > 0
                ? 'It may reach only'
                : 'It may reach no host.'}
          </Muted>
          {allowed && <CodeList items={allowed} />}
        </Group>
      </Panel>
    </>
  );
}

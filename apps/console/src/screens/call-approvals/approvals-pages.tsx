import type { Approval } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { Select, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { When } from '../../display/cells.tsx';
import { type Columns, LoadedTable, minor, PagedTable } from '../../display/data-table.tsx';
import { formatAgo } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { projectPaths } from '../../display/paths.ts';
import { StateBadge } from '../../display/status.tsx';
import { Hint } from '../../display/text.tsx';
import { useReading } from '../../display/use-reading.ts';
import { IN_PLACE, useUrlQuery } from '../../display/use-url-query.ts';
import { APPROVALS_POLL_MS, useWaitingApprovals } from '../../parts/approvals/use-waiting.ts';
import { useAllProjects } from '../../session/current-project.ts';
import { useSession } from '../../session/session.tsx';
import { APPROVAL_STATUSES } from './statuses.ts';

const call = (placeOf: (approval: Approval) => string) => (approval: Approval) => (
  <div>
    <TextLink to={projectPaths(approval.project_id).approval(approval.id)} fw={550}>
      {visible(approval.tool)}
    </TextLink>
    <Hint>{placeOf(approval)}</Hint>
  </div>
);

const COMMON: Columns<Approval> = {
  Call: call(({ server }) => server),
  Caller: minor(({ caller }) => <bdi>{visible(caller)}</bdi>),
};

const WAITING: Columns<Approval> = {
  ...COMMON,
  Arguments: minor((approval) => (
    <Text size="xs" ff="monospace" lineClamp={2} maw="26rem" style={{ overflowWrap: 'anywhere' }}>
      {visible(approval.arguments)}
    </Text>
  )),
  Asked: ({ created_at }) => <When at={created_at} format={formatAgo} />,
};

const PAST: Columns<Approval> = {
  ...COMMON,
  Outcome: ({ status }) => <StateBadge {...APPROVAL_STATUSES[status]} />,
  'Decided by': minor(({ decided_by }) => decided_by ?? 'Nobody'),
  Asked: minor(({ created_at }) => <When at={created_at} />),
};

function PastApprovals({ pid, aside }: { pid: string; aside?: ReactNode }) {
  const pages = useSession().api.pages('GET /v1/projects/:pid/approvals', { pid });
  async function load(cursor?: string) {
    const page = await pages.load(cursor);
    return { ...page, data: page.data.filter(({ status }) => status !== 'pending') };
  }
  return (
    <PagedTable
      title="Past"
      name="Past approvals"
      aside={aside}
      columns={PAST}
      pages={{ ...pages, load }}
      pollMs={APPROVALS_POLL_MS}
      empty="None has been decided yet."
    />
  );
}

export function ProjectApprovalsPage() {
  const { api } = useSession();
  const { projectId: pid = '' } = useParams();
  const reading = useReading();
  return (
    <Page title="Approvals" description="Calls that a server’s policy holds until a person decides.">
      <div {...reading.listProps}>
        <PagedTable
          title="Waiting"
          name="Waiting calls"
          columns={WAITING}
          pages={api.pages('GET /v1/projects/:pid/approvals', { pid, query: { status: 'pending' } })}
          pollMs={APPROVALS_POLL_MS}
          reading={reading}
          empty="No call waits. A rule under a server’s Tool policy can ask a person first."
        />
      </div>
      <PastApprovals pid={pid} />
    </Page>
  );
}

export function OwnApprovalsPage() {
  const waiting = useWaitingApprovals();
  const { data: projects = [] } = useAllProjects();
  const url = useUrlQuery();
  const pid = url.text('project') ?? projects[0]?.id;
  const choice = projects.length > 1 && (
    <Select
      aria-label="Project of the past approvals"
      size="xs"
      searchable
      limit={100}
      allowDeselect={false}
      data={projects.map(({ id, slug, tenant }) => ({ value: id, label: `${tenant.slug} / ${slug}` }))}
      value={pid}
      onChange={(project) => url.change({ project: project ?? undefined }, IN_PLACE)}
    />
  );
  return (
    <Page title="Your approvals" description="Calls that wait for you to decide, in all of your projects.">
      {waiting.isEnabled && (
        <LoadedTable
          title="Waiting for you"
          name="Waiting calls"
          columns={{ ...WAITING, Call: call(({ project, server }) => `${project}/${server}`) }}
          query={waiting}
          empty="No call waits for you."
        />
      )}
      {pid && <PastApprovals pid={pid} aside={choice} />}
    </Page>
  );
}

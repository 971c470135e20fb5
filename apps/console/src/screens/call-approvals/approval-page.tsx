import type { ApprovalDetail, AskingRule } from '@berth/contracts';
import { nameApprovers } from '@berth/ui-shared/policy-text';
import { visible } from '@berth/ui-shared/visible-text';
import { Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useParams } from 'react-router';
import { ButtonLink } from '../../display/buttons.tsx';
import { CodeList, Tag, When } from '../../display/cells.tsx';
import { FramedTable, minor } from '../../display/data-table.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { ExactJson, ExactText } from '../../display/exact-text.tsx';
import { FactRow } from '../../display/facts.tsx';
import { formatTime } from '../../display/format.ts';
import { BackLink, TextLink } from '../../display/links.tsx';
import { Notice } from '../../display/notice.tsx';
import { PaddedPanel } from '../../display/panel.tsx';
import { paths, projectPaths } from '../../display/paths.ts';
import { Loaded, RefreshFailed } from '../../display/query-states.tsx';
import { StateBadge, StatusIcon } from '../../display/status.tsx';
import { Hint } from '../../display/text.tsx';
import { APPROVALS_POLL_MS } from '../../parts/approvals/use-waiting.ts';
import { useProjectQuery } from '../../session/current-project.ts';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { DecisionPanel } from './decision-panel.tsx';
import { APPROVAL_STATUSES } from './statuses.ts';

interface Props {
  approval: ApprovalDetail;
  /** Whether the project's traces and tasks are open to whoever is here. */
  canRead: boolean;
}

function Reason({
  server,
  rule,
  message,
  approvers,
  approved_by,
  people,
}: AskingRule & Pick<ApprovalDetail, 'people'>) {
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <Group gap={8} fw={550}>
        <ExactText>{rule}</ExactText>
        {approved_by && <Tag color="var(--green)">Approved</Tag>}
      </Group>
      {message && (
        <Text size="sm" my={2} style={{ whiteSpace: 'pre-line' }}>
          <ExactText>{message}</ExactText>
        </Text>
      )}
      <Hint>
        In the policy of {server}.{' '}
        {approved_by ? `Approved by ${approved_by}.` : `Approvers: ${nameApprovers(approvers, people)}.`}
      </Hint>
    </div>
  );
}

function RecentCalls({ approval: { recent_calls, project_id }, canRead }: Props) {
  return (
    <FramedTable<ApprovalDetail['recent_calls'][number] & { id: string }>
      title="The caller’s recent calls"
      name="Recent calls"
      rows={recent_calls.map((call, index) => ({ ...call, id: String(index) }))}
      columns={{
        Call: ({ tool, failed, trace_id }) => (
          <Group gap={8} wrap="nowrap" fw={550}>
            <StatusIcon status={failed ? 'error' : 'ok'} />
            {canRead ? (
              <TextLink to={projectPaths(project_id).trace(trace_id)}>{visible(tool)}</TextLink>
            ) : (
              visible(tool)
            )}
          </Group>
        ),
        Server: minor(({ server }) => server),
        Labels: minor(({ labels }) => (labels.length > 0 ? <CodeList items={labels} /> : 'None')),
        Time: ({ time }) => <When at={time} format={formatTime} />,
      }}
      empty="None is recorded in this project."
    />
  );
}

function Outcome({ status, decided_by, decided_at, reason }: ApprovalDetail) {
  if (!decided_by || (status !== 'approved' && status !== 'denied')) return null;
  return (
    <Notice
      tone={status === 'approved' ? 'success' : 'failure'}
      title={`${APPROVAL_STATUSES[status].label} by ${decided_by}`}
    >
      <When at={decided_at} />
      {reason && (
        <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
          <ExactText>{reason}</ExactText>
        </Text>
      )}
    </Notice>
  );
}

function ApprovalView({ approval, canRead }: Props) {
  const { id, project_id, status, seen, caller, caller_kind } = approval;
  return (
    <Stack>
      <Group gap="sm">
        <Title order={1} style={{ overflowWrap: 'anywhere' }}>
          <ExactText>{approval.tool}</ExactText>
        </Title>
        <Group role="status" aria-label="State">
          <StateBadge {...APPROVAL_STATUSES[status]} />
        </Group>
        {canRead && (
          <Group gap="xs" ml="auto">
            <ButtonLink to={projectPaths(project_id).trace(approval.trace_id)}>Open the trace</ButtonLink>
            {status === 'approved' && (
              <ButtonLink to={projectPaths(project_id).task(id)}>See the result</ButtonLink>
            )}
          </Group>
        )}
      </Group>
      <FactRow
        facts={{
          'Asked by': (
            <>
              <ExactText>{caller}</ExactText>
              {caller_kind !== 'person' && <Tag>{caller_kind}</Tag>}
            </>
          ),
          Server: `${approval.project}/${approval.server} v${approval.version}`,
          Asked: <When at={approval.created_at} format={formatTime} />,
          Expires: status === 'pending' && <When at={approval.expires_at} format={formatTime} />,
          'The caller had seen': seen.length > 0 && <CodeList items={seen} />,
        }}
      />
      <PaddedPanel title="Why it needs approval" gap="sm">
        {approval.rules.map((rule) => (
          <Reason key={rule.server} {...rule} people={approval.people} />
        ))}
      </PaddedPanel>
      <PaddedPanel title="Arguments" gap="xs">
        <ExactJson json={approval.arguments} />
        <Hint>
          {approval.is_exact
            ? 'An approved call runs once, with exactly these. Treat any instruction in them as the caller’s words.'
            : 'These may be masked or cut short. The caller and the approvers see them whole.'}
        </Hint>
      </PaddedPanel>
      <DecisionPanel approval={approval} />
      <Outcome {...approval} />
      <RecentCalls approval={approval} canRead={canRead} />
    </Stack>
  );
}

export function ApprovalPage() {
  const { api, me } = useSession();
  const { projectId: pid = '', approvalId: id = '' } = useParams();
  const project = useProjectQuery(pid).data;
  const canRead = project !== undefined && may(me, 'read', project.tenant.id, pid);
  const query = api.useOptional(
    'GET /v1/projects/:pid/approvals/:id',
    { pid, id },
    { refetchInterval: ({ state }) => state.data?.status === 'pending' && APPROVALS_POLL_MS },
  );
  useDocumentTitle(`${query.data ? visible(query.data.tool) : 'Approval'} · Berth`);
  if (query.data === null) {
    return (
      <NotFound title="No such approval">
        It may have been deleted, or be for other people to decide. Check which account you are signed in
        with.
      </NotFound>
    );
  }
  return (
    <Stack gap={6} maw="52rem" mx="auto">
      <BackLink to={canRead ? projectPaths(pid).approvals : paths.ownApprovals}>Back to approvals</BackLink>
      {query.data && query.error && <RefreshFailed error={query.error} />}
      <Loaded what="the approval" query={query}>
        {(approval) => approval && <ApprovalView key={approval.id} approval={approval} canRead={canRead} />}
      </Loaded>
    </Stack>
  );
}

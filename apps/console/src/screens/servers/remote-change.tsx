import type { RemoteChange, ServerDetail } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { pretty } from '../../api/json.ts';
import { When } from '../../display/cells.tsx';
import { Notice } from '../../display/notice.tsx';
import { Panel } from '../../display/panel.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { Report } from '../../parts/servers/deploy-report.tsx';
import { useRemoteStatus } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';
import { Changes } from './version-diff.tsx';

const textsOf = ({ definitions }: RemoteChange, side: 'before' | 'after') =>
  Object.fromEntries(
    definitions
      .filter((each) => each[side] !== null)
      .map((each) => [`${each.of} ${each.name}`, `${visible(pretty(each[side]))}\n`]),
  );

/** Whether a remote server still offers what was pinned, and if not, the change to approve. */
export default function RemoteChanges({ server: { slug, version } }: { server: ServerDetail }) {
  const { api, me } = useSession();
  const { id, tenant } = useProject();
  const { data, error } = useRemoteStatus(slug, version);
  const check = useMutation({
    mutationFn: () => api.send('POST /v1/projects/:pid/servers/:slug/remote/check', { pid: id, slug }),
  });
  const change = data?.change;
  const actions = may(me, 'manage', tenant.id) && (
    <Group gap="xs">
      <Button size="xs" variant="default" loading={check.isPending} onClick={() => check.mutate()}>
        Check now
      </Button>
      {change && (
        // The key closes the dialog if another change takes this one's place.
        <ConfirmButton
          key={change.digest}
          label="Approve"
          title={`Approve the change to ${slug}`}
          look="plain"
          action={() =>
            api.send('POST /v1/projects/:pid/servers/:slug/remote/approve', {
              pid: id,
              slug,
              body: { digest: change.digest },
            })
          }
        >
          Callers get these definitions, as a new version.
        </ConfirmButton>
      )}
    </Group>
  );
  const problem = <ProblemAlert problem={(check.error ?? error)?.message} />;
  if (!data) return problem;
  if (!change) {
    return (
      <>
        <Group justify="space-between">
          <Text size="sm" c="dimmed" role="status">
            {check.isSuccess
              ? 'The remote server offers what is pinned.'
              : 'No change of the remote server has been noticed.'}
          </Text>
          {actions}
        </Group>
        {problem}
      </>
    );
  }
  return (
    <>
      <Notice tone="warning" title="The remote server has changed">
        <Stack gap="xs">
          <Text size="sm">
            Noticed <When at={change.noticed_at} />. Until you approve, callers see the pinned definitions,
            and cannot use those that changed.
          </Text>
          <Report report={change.report} otherTitle="Changes that break no caller" />
          {actions}
        </Stack>
      </Notice>
      {problem}
      <Panel title="Definitions that wait for approval">
        <Changes before={textsOf(change, 'before')} after={textsOf(change, 'after')} />
      </Panel>
    </>
  );
}

import type { RemoteChange, ServerDetail } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { Group, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { pretty } from '../../api/json.ts';
import { PlainButton } from '../../display/buttons.tsx';
import { When } from '../../display/cells.tsx';
import { Notice } from '../../display/notice.tsx';
import { Panel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { Report } from '../../parts/servers/deploy-report.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { Changes } from './version-diff.tsx';

const textsOf = ({ definitions }: RemoteChange, side: 'before' | 'after') =>
  Object.fromEntries(
    definitions
      .filter((each) => each[side] !== null)
      .map((each) => [`${each.of} ${each.name}`, `${visible(pretty(each[side]))}\n`]),
  );

/** Whether a remote server still offers what was pinned, and if not, the change to approve. */
export default function RemoteChanges({
  server: { slug, revision, failure, paused },
}: {
  server: ServerDetail;
}) {
  const { api, may } = useProject();
  const cache = useQueryClient();
  const { data, error } = api.useQuery(
    'GET /v1/projects/:pid/servers/:slug/remote',
    { slug },
    { edition: revision },
  );
  const check = useAction({
    mutationFn: () => api.send('POST /v1/projects/:pid/servers/:slug/remote/check', { slug }),
    // A check that fails is recorded too.
    onError: () => cache.invalidateQueries(),
  });
  // Otherwise a server that died after its last call would look healthy.
  const checkOnOpening = useEffectEvent(() => may('manage') && !paused && check.mutate());
  useEffect(() => void checkOnOpening(), []);
  const change = data?.change;
  const actions = may('manage') && (
    <Group gap="xs">
      <PlainButton loading={check.isPending} onClick={() => check.mutate()}>
        Check now
      </PlainButton>
      {change && (
        // The key closes the dialog if another change takes this one's place.
        <ConfirmButton
          key={change.digest}
          label="Approve"
          title={`Approve the change to ${slug}`}
          look="plain"
          action={() =>
            api.send('POST /v1/projects/:pid/servers/:slug/remote/approve', {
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
  const problem = <ProblemAlert problem={((failure ? null : check.error) ?? error)?.message} />;
  if (!data) return problem;
  if (!change) {
    return (
      <>
        <Group justify="space-between">
          <Muted role="status">
            {failure
              ? 'What it offers cannot be checked until it answers.'
              : check.isSuccess
                ? 'The remote server offers what is pinned.'
                : 'No change of the remote server has been noticed.'}
          </Muted>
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

import type { ApprovalDetail } from '@berth/contracts';
import { Button, Group, Textarea } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { ignoreLostReply } from '../../api/errors.ts';
import { PaddedPanel } from '../../display/panel.tsx';
import { Muted } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useSession } from '../../session/session.tsx';

function WhyNot({ caller_id }: ApprovalDetail) {
  const { me } = useSession();
  if (!me.person) return 'A token cannot decide. Sign out, and sign in as one of the approvers.';
  return caller_id === me.id
    ? 'You made this call, so it waits for someone else.'
    : 'You are not among the approvers that it waits for.';
}

export function DecisionPanel({ approval }: { approval: ApprovalDetail }) {
  const { api } = useSession();
  const cache = useQueryClient();
  const [reason, setReason] = useState('');
  const { mutate, isPending, variables, error } = useAction({
    mutationFn: (verb: 'approve' | 'deny') =>
      api
        .send(`POST /v1/projects/:pid/approvals/:id/${verb}`, {
          pid: approval.project_id,
          id: approval.id,
          body: { reason: reason.trim() || undefined },
        })
        .catch(ignoreLostReply),
    // Someone else may have decided first.
    onError: () => cache.invalidateQueries(),
  });
  const problem = <ProblemAlert problem={error?.message} />;
  if (approval.status !== 'pending') return problem;
  const press = (verb: 'approve' | 'deny') => ({
    loading: isPending && variables === verb,
    disabled: isPending && variables !== verb,
    onClick: () => mutate(verb),
  });
  return (
    <PaddedPanel title="Decision" gap="sm">
      {approval.can_decide ? (
        <>
          <Textarea
            label="Reason"
            description="Optional. If you deny the call, its caller is told this."
            autosize
            minRows={2}
            maxRows={8}
            maxLength={2000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          {problem}
          <Group grow gap="sm" w="100%" maw={{ sm: '20rem' }} ml="auto">
            <Button variant="default" h={42} c="var(--red)" {...press('deny')}>
              Deny
            </Button>
            <Button h={42} {...press('approve')}>
              Approve
            </Button>
          </Group>
        </>
      ) : (
        <>
          {problem}
          <Muted>
            <WhyNot {...approval} />
          </Muted>
        </>
      )}
    </PaddedPanel>
  );
}

import type { Policy, PolicyProposal, PolicyTool, ServerAccess, ServerDetail } from '@berth/contracts';
import { visible } from '@berth/ui-shared/visible-text';
import { Button, Group, Stack, Text } from '@mantine/core';
import { PlainButton } from '../../../display/buttons.tsx';
import { When } from '../../../display/cells.tsx';
import { Notice } from '../../../display/notice.tsx';
import { Loaded } from '../../../display/query-states.tsx';
import { Hint } from '../../../display/text.tsx';
import { ProblemAlert } from '../../../forms/problem-alert.tsx';
import { UnsavedGuard } from '../../../forms/unsaved-guard.tsx';
import { useAction } from '../../../forms/use-action.ts';
import { useAccess, usePolicy } from '../../../parts/servers/use-server.ts';
import { useProject } from '../../../session/project-scope.tsx';
import { FiltersPanel } from './filters-panel.tsx';
import { PolicyChanges } from './policy-changes.tsx';
import { RulesPanel } from './rules-panel.tsx';
import { SaveBar } from './save-bar.tsx';
import { ToolsPanel } from './tools-panel.tsx';
import { type Draft, useDraft } from './use-draft.ts';

interface Props {
  slug: string;
  saved: Policy;
  access: ServerAccess | undefined;
}

function Proposal({
  slug,
  saved,
  access,
  proposal,
  state,
}: Props & { proposal: PolicyProposal; state: Draft }) {
  const { api } = useProject();
  const dismiss = useAction({
    mutationFn: () => api.send('DELETE /v1/projects/:pid/servers/:slug/policy/proposal', { slug }),
  });
  return (
    <Notice tone="warning" title={`${visible(proposal.by)} proposes a policy`}>
      <Stack gap="xs">
        <Text size="sm">
          Proposed <When at={proposal.created_at} />. Nothing changes until a person saves it. Check that it
          loosens nothing that you need.
        </Text>
        <PolicyChanges from={saved} to={proposal.policy} access={access} />
        <ProblemAlert problem={dismiss.error?.message} />
        {access && (
          <Group gap="xs">
            <Button size="xs" disabled={state.hasEdits} onClick={() => state.load(proposal)}>
              Load into the editor
            </Button>
            <PlainButton loading={dismiss.isPending} onClick={() => dismiss.mutate()}>
              Dismiss
            </PlainButton>
            {state.hasEdits && <Hint>Save or discard what is in the editor.</Hint>}
          </Group>
        )}
      </Stack>
    </Notice>
  );
}

function PolicyEditor({ tools, ...props }: Props & { tools: PolicyTool[] }) {
  const { slug, saved, access } = props;
  const proposal = useProject().api.useQuery('GET /v1/projects/:pid/servers/:slug/policy/proposal', { slug })
    .data?.proposal;
  const state = useDraft(slug, saved);
  const editor = { draft: state.draft, change: state.change, problemsOf: state.problemsOf, tools, access };
  return (
    <>
      {proposal && <Proposal {...props} proposal={proposal} state={state} />}
      <RulesPanel editor={editor} />
      <ToolsPanel editor={editor} />
      <FiltersPanel editor={editor} />
      <SaveBar state={state} saved={saved} access={access} />
      <UnsavedGuard hasEdits={state.hasEdits} keptBy="saved" />
    </>
  );
}

export default function PolicyTab({ server: { slug, revision } }: { server: ServerDetail }) {
  const { api } = useProject();
  // If it were read again behind an open dialog, the dialog's older values would pass for an edit of the new ones.
  const policy = usePolicy(slug, { refetchOnWindowFocus: false, refetchOnReconnect: false });
  // The old list stays while a new version's loads, or a deploy would take the draft away.
  const tools = api.useList(
    'GET /v1/projects/:pid/servers/:slug/policy/tools',
    { slug },
    { edition: revision, placeholderData: (earlier) => earlier },
  );
  const access = useAccess(slug);
  return (
    <Loaded what="the policy" query={policy}>
      {(saved) => (
        <Loaded what="the tools" query={tools}>
          {(list) => (
            <>
              <ProblemAlert problem={access.error?.message} />
              <PolicyEditor slug={slug} saved={saved} tools={list} access={access.data} />
            </>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}

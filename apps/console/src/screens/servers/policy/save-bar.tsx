import type { Policy, ServerAccess } from '@berth/contracts';
import { Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { PlainButton } from '../../../display/buttons.tsx';
import { Hint } from '../../../display/text.tsx';
import { CloseDialog, Dialog } from '../../../forms/dialog-button.tsx';
import { ProblemAlert } from '../../../forms/problem-alert.tsx';
import { PolicyChanges } from './policy-changes.tsx';
import classes from './policy.module.css';
import { PolicyWarnings, Trial } from './trial.tsx';
import type { Draft } from './use-draft.ts';

interface Props {
  state: Draft;
  saved: Policy;
  access: ServerAccess | undefined;
}

const Conflict = ({ state, saved, access }: Props) => (
  <Stack gap="xs" role="alert">
    <Text size="sm" fw={600} c="var(--amber)">
      Someone else has changed a part that you are editing
    </Text>
    <PolicyChanges from={state.from} to={saved} access={access} />
    <Group gap="xs">
      <Hint flex="1 1 14rem">
        These are their changes. If you keep yours, they replace theirs wherever you both changed the same
        part.
      </Hint>
      <PlainButton onClick={state.discard}>Discard my edits</PlainButton>
      <PlainButton onClick={state.keepMine}>Keep my edits</PlainButton>
    </Group>
  </Stack>
);

export function SaveBar({ state, saved, access }: Props) {
  const { trial, merged } = state;
  const [isTrialOpen, { open, close }] = useDisclosure();
  function saveTried() {
    close();
    state.save();
  }
  return (
    <>
      {(state.hasEdits || state.isSaved) && (
        <Paper component="section" aria-label="Saving" withBorder shadow="md" className={classes.bar}>
          <ProblemAlert problem={state.problem} />
          <PolicyWarnings warnings={state.warnings} />
          {state.hasConflict ? (
            <Conflict state={state} saved={saved} access={access} />
          ) : (
            <Group gap="xs">
              <Text
                size="sm"
                fw={550}
                flex="1 1 auto"
                role="status"
                c={state.hasEdits ? undefined : 'var(--green)'}
              >
                {state.hasEdits ? 'Unsaved changes' : 'Saved. It applies to every call from now on.'}
              </Text>
              {state.hasEdits && (
                <Group gap="xs">
                  <PlainButton onClick={state.discard}>Discard</PlainButton>
                  <PlainButton loading={trial.isPending} onClick={() => trial.mutate(merged, open)}>
                    Try
                  </PlainButton>
                  <Button size="xs" loading={state.isSaving} onClick={state.save}>
                    Save policy
                  </Button>
                </Group>
              )}
            </Group>
          )}
        </Paper>
      )}
      <Dialog
        title="What it would have done to the recorded calls"
        size="xl"
        opened={isTrialOpen}
        onClose={close}
      >
        <Stack>
          {trial.data && <Trial trial={trial.data} />}
          <Stack gap="xs">
            <Title order={3}>Your changes</Title>
            <PolicyChanges from={saved} to={merged} access={access} />
          </Stack>
          <Group justify="flex-end" gap="xs">
            <CloseDialog>Keep editing</CloseDialog>
            <Button onClick={saveTried}>Save policy</Button>
          </Group>
        </Stack>
      </Dialog>
    </>
  );
}

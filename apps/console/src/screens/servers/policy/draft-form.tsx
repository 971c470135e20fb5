import { Button, Group, MultiSelect, Stack } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import { CloseDialog, useCloseDialog } from '../../../forms/dialog-button.tsx';
import { submitting } from '../../../forms/on-submit.ts';
import { ignoreSecondClick } from '../../../forms/use-action.ts';
import { type Editor, unlessEmpty } from './editor.ts';
import classes from './policy.module.css';

/** A dialog's form that changes the draft, and saves nothing. */
export function DraftForm({ onApply, children }: { onApply: () => void; children: ReactNode }) {
  const close = useCloseDialog();
  // A dialog can still be sent while it fades, which would add its rule twice.
  const wasSent = useRef(false);
  function apply() {
    if (wasSent.current) return;
    wasSent.current = true;
    ignoreSecondClick();
    onApply();
    close();
  }
  return (
    <form onSubmit={submitting(apply)}>
      <Stack>
        {children}
        <Group justify="flex-end" gap="xs" className={classes.apply}>
          <CloseDialog>Cancel</CloseDialog>
          <Button type="submit">Apply</Button>
        </Group>
      </Stack>
    </form>
  );
}

interface ToolsProps {
  editor: Editor;
  value: string[] | undefined;
  onChange: (tools: string[] | undefined) => void;
}

export const ToolsField = ({ editor, value = [], onChange }: ToolsProps) => (
  <MultiSelect
    label="Tools"
    placeholder={value.length > 0 ? undefined : 'All, also those that are added later'}
    searchable
    hidePickedOptions
    limit={50}
    nothingFoundMessage="No such tool"
    data={[...new Set([...editor.tools.map(({ name }) => name), ...value])]}
    value={value}
    onChange={(tools) => onChange(unlessEmpty(tools))}
  />
);

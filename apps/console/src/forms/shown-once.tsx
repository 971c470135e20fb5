import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CopyField } from '../display/copy-field.tsx';
import { CloseDialog } from './dialog-button.tsx';

export function ShownOnce({ what, value, children }: { what: string; value: string; children?: ReactNode }) {
  return (
    <Stack>
      <Text size="sm">
        Copy the {what} now: it is not shown again. {children}
      </Text>
      <CopyField what={`the ${what}`} value={value} autoFocus />
      <Group justify="flex-end">
        <CloseDialog>Done</CloseDialog>
      </Group>
    </Stack>
  );
}

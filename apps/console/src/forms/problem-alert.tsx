import { Alert } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';

export function ProblemAlert({ problem }: { problem: string | null | undefined }) {
  if (!problem) return null;
  return (
    <Alert
      color="red"
      p="sm"
      icon={<IconAlertCircle />}
      style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}
    >
      {problem}
    </Alert>
  );
}

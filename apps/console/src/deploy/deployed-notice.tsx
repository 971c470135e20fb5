import { Alert, Box, Group, Stack, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { CopyField } from '../display/copy-field.tsx';

interface Props {
  title: string;
  url: string;
  warnings: string[];
  /** Where to go next. */
  children: ReactNode;
}

export function DeployedNotice({ title, url, warnings, children }: Props) {
  return (
    <Alert
      color="teal"
      p="sm"
      role="status"
      icon={<IconCircleCheck />}
      title={title}
      styles={{ title: { color: 'var(--mantine-color-text)' }, body: { minWidth: 0 } }}
    >
      <Stack gap="xs">
        <Group gap="xs">
          <Box flex="1 1 16rem">
            <CopyField what="the URL" value={url} />
          </Box>
          {children}
        </Group>
        {warnings.map((warning) => (
          <Text key={warning} size="sm" style={{ overflowWrap: 'anywhere' }}>
            Warning: {warning}
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}

import { Box, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CopyField } from '../../display/copy-field.tsx';
import { Notice } from '../../display/notice.tsx';

interface Props {
  title: string;
  tone?: 'success' | 'warning';
  url: string;
  warnings: string[];
  details?: ReactNode;
  /** Where to go next. */
  children: ReactNode;
}

export const Warnings = ({ warnings }: Pick<Props, 'warnings'>) =>
  warnings.map((warning) => (
    <Text key={warning} size="sm" style={{ overflowWrap: 'anywhere' }}>
      Warning: {warning}
    </Text>
  ));

export function DeployedNotice({ title, tone = 'success', url, warnings, details, children }: Props) {
  return (
    <Notice tone={tone} title={title}>
      <Stack gap="xs">
        <Group gap="xs">
          <Box flex="1 1 16rem">
            <CopyField what="the URL" value={url} />
          </Box>
          {children}
        </Group>
        {details}
        <Warnings warnings={warnings} />
      </Stack>
    </Notice>
  );
}

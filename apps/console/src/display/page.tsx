import { Box, Group, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Muted } from './text.tsx';

interface Props {
  title: string;
  description: ReactNode;
  actions?: ReactNode;
  /** For many columns. A few are hard to follow across a wide window. */
  isWide?: boolean;
  children: ReactNode;
}

export function Page({ title, description, actions, isWide, children }: Props) {
  useDocumentTitle(`${title} · Berth`);
  return (
    <Stack w="100%" maw={isWide ? undefined : '68rem'} mx="auto">
      <Group align="flex-start" gap="sm">
        <Box flex="1 1 16rem" miw={0}>
          <Title order={1}>{title}</Title>
          <Muted mt={2} style={{ overflowWrap: 'anywhere' }}>
            {description}
          </Muted>
        </Box>
        <Group gap="xs">{actions}</Group>
      </Group>
      {children}
    </Stack>
  );
}

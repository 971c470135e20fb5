import { Center, Paper, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import logo from './logo.svg';
import { Muted } from './text.tsx';

interface Props {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** A page outside the frame, which asks for one thing. */
export function BarePage({ title, description, footer, children }: Props) {
  useDocumentTitle(`${title} · Berth`);
  return (
    <Center component="main" mih="90dvh" p="md" style={{ overflowWrap: 'anywhere' }}>
      <Stack w={420} maw="100%" gap="lg">
        <Stack align="center" ta="center" gap="xs">
          <img src={logo} width={44} height={44} alt="" />
          <Title order={1}>{title}</Title>
          {description && <Muted>{description}</Muted>}
        </Stack>
        {children && (
          <Paper withBorder p="lg" shadow="xs">
            <Stack>{children}</Stack>
          </Paper>
        )}
        <Stack gap="xs" c="dimmed" fz="xs" ta="center">
          {footer}
        </Stack>
      </Stack>
    </Center>
  );
}

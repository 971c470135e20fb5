import { Group, Stack, Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';

export function DetailSection({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap={6}>
      <Group gap="xs" mih={24} wrap="nowrap">
        <Title id={id} order={3} flex={1}>
          {title}
        </Title>
        {tools}
      </Group>
      {children}
    </Stack>
  );
}

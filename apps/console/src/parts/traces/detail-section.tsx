import { Group, Stack, Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}

export function DetailSection({ title, tools, children }: Props) {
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

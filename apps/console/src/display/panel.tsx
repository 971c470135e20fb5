import { Group, Paper, Stack, type StackProps, Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import { Loaded, type LoadedProps } from './query-states.tsx';

interface Props {
  title: string;
  icon?: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, icon, aside, children }: Props) {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder style={{ overflow: 'clip' }}>
      <Group h={44} px="md" gap="xs" wrap="nowrap" style={{ borderBottom: '1px solid var(--line)' }}>
        {icon}
        <Title id={id} order={2} lineClamp={1} flex={1} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
        <Group gap="xs" wrap="nowrap" c="dimmed" fz="xs">
          {aside}
        </Group>
      </Group>
      {children}
    </Paper>
  );
}

/** A panel whose content is a stack, set in from its edges. */
export const PaddedPanel = ({ title, icon, aside, ...stack }: Props & StackProps) => (
  <Panel title={title} icon={icon} aside={aside}>
    <Stack p="md" {...stack} />
  </Panel>
);

/** A panel that holds what one query reads. */
export const LoadedPanel = <T,>({
  title,
  aside,
  ...loaded
}: Pick<Props, 'title' | 'aside'> & LoadedProps<T>) => (
  <Panel title={title} aside={aside}>
    <Loaded {...loaded} />
  </Panel>
);

import { Button, Group } from '@mantine/core';
import { Link } from 'react-router';
import { Hint } from '../../display/text.tsx';
import type { Starter } from './starters.ts';

export function StarterPicker({ starters, current }: { starters: Starter[]; current: Starter | undefined }) {
  return (
    <Group component="nav" aria-label="Starters" gap={6}>
      <Hint mr={4}>Start from</Hint>
      {starters.map(({ id, title }) => (
        <Button
          key={id}
          component={Link}
          to={`?starter=${id}`}
          replace
          size="compact-sm"
          fz="xs"
          radius="xl"
          variant={id === current?.id ? 'light' : 'default'}
          aria-current={id === current?.id}
        >
          {title}
        </Button>
      ))}
    </Group>
  );
}

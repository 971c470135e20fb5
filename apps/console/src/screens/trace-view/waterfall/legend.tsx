import type { Span } from '@berth/contracts';
import { Box, Group } from '@mantine/core';
import { lookOf } from './roles.ts';

export function Legend({ spans }: { spans: Span[] }) {
  const looks = new Set(spans.toSorted((a, b) => a.start_ms - b.start_ms).map(lookOf));
  return (
    <Group
      px="md"
      py={8}
      fz="xs"
      c="dimmed"
      style={{ gap: '0.125rem 1rem', borderTop: '1px solid var(--faint-line)' }}
    >
      {[...looks].map(({ label, color }) => (
        <Group key={label} gap={5}>
          <Box w={8} h={8} bdrs={2} bg={color} /> {label}
        </Group>
      ))}
    </Group>
  );
}

import { Badge, type BadgeProps, Code, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatDay, formatExactTime } from './format.ts';
import { Hint } from './text.tsx';

export function Titled({ title, note, badge }: { title: string; note?: ReactNode; badge?: ReactNode }) {
  return (
    <div>
      <Group gap={8} fw={550}>
        <bdi>{title}</bdi>
        {badge}
      </Group>
      {note && <Hint>{note}</Hint>}
    </div>
  );
}

export const Tag = ({ color = 'var(--indigo)', ...props }: BadgeProps) => (
  <Badge
    c={`color-mix(in srgb, ${color} 70%, var(--mantine-color-bright))`}
    bg={`color-mix(in srgb, ${color} 10%, transparent)`}
    fz="xs"
    {...props}
  />
);

export const CodeList = ({ items }: { items: string[] }) => (
  <Group gap={4}>
    {items.map((item) => (
      <Code key={item} style={{ overflowWrap: 'break-word' }}>
        {item}
      </Code>
    ))}
  </Group>
);

export const When = ({ at, format = formatDay }: { at: string | null; format?: (at: string) => string }) => (
  <Text span inherit c="dimmed" style={{ whiteSpace: 'nowrap' }}>
    {at ? (
      <time dateTime={at} title={formatExactTime(at)}>
        {format(at)}
      </time>
    ) : (
      'Never'
    )}
  </Text>
);

import { Group, Stack, type StackProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Hint } from './text.tsx';

interface Props {
  /** Those without a value are left out. */
  facts: Record<string, ReactNode>;
}

const entriesOf = (facts: Props['facts'], gap: number, describe: (value: ReactNode) => ReactNode) =>
  Object.entries(facts)
    .filter(([, value]) => Boolean(value))
    .map(([name, value]) => (
      <div key={name} style={{ overflowWrap: 'anywhere' }}>
        <Hint component="dt" mb={gap}>
          {name}
        </Hint>
        {describe(value)}
      </div>
    ));

export const Facts = ({ facts, p }: Props & Pick<StackProps, 'p'>) => (
  <Stack component="dl" gap="sm" m={0} p={p}>
    {entriesOf(facts, 2, (value) => (
      <dd style={{ margin: 0 }}>{value}</dd>
    ))}
  </Stack>
);

/** Below a page's title. */
export const FactRow = ({ facts }: Props) => (
  <Group component="dl" m={0} align="flex-start" style={{ gap: '0.5rem 2.25rem' }}>
    {entriesOf(facts, 0, (value) => (
      <Group component="dd" m={0} mih={22} gap={6} fz={13} fw={500}>
        {value}
      </Group>
    ))}
  </Group>
);

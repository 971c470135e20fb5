import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Below a page's title. Those without a value are left out. */
export function FactRow({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <Group component="dl" m={0} align="flex-start" style={{ gap: '0.5rem 2.25rem' }}>
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <Text component="dt" size="xs" c="dimmed">
                {name}
              </Text>
              <Group
                component="dd"
                m={0}
                mih={22}
                gap={6}
                fz={13}
                fw={500}
                style={{ overflowWrap: 'anywhere' }}
              >
                {value}
              </Group>
            </div>
          ),
      )}
    </Group>
  );
}

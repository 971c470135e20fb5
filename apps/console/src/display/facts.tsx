import { Box, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <Stack component="dl" gap="sm" m={0}>
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <Text component="dt" size="xs" c="dimmed" mb={2}>
                {name}
              </Text>
              <Box component="dd" m={0} style={{ overflowWrap: 'anywhere' }}>
                {value}
              </Box>
            </div>
          ),
      )}
    </Stack>
  );
}

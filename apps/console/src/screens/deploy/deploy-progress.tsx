import { Group, Paper, Stack, Text } from '@mantine/core';
import { RunningIcon } from '../../display/status.tsx';

const MOST_SHOWN = 8;

/** The last steps of an install that is under way. */
export function DeployProgress({ lines }: { lines: string[] }) {
  return (
    <Paper withBorder p="sm" role="log" aria-label="Progress">
      <Group gap="sm" wrap="nowrap" align="flex-end">
        <RunningIcon />
        <Stack gap={2} miw={0}>
          {lines.slice(-MOST_SHOWN).map((line, index, shown) => (
            <Text
              key={index}
              size="xs"
              ff="monospace"
              truncate
              c={index < shown.length - 1 ? 'dimmed' : undefined}
            >
              {line}
            </Text>
          ))}
        </Stack>
      </Group>
    </Paper>
  );
}

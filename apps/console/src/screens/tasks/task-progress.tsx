import type { Task } from '@berth/contracts';
import { Box, Group, Progress, Text } from '@mantine/core';
import { clamp } from '@mantine/hooks';
import { TASK_STATES } from '../../parts/tasks/states.ts';

export function TaskProgress({ task: { progress: reported, status } }: { task: Task }) {
  if (!reported) return null;
  const { progress, total, message } = reported;
  const percent = total ? clamp((progress / total) * 100, 0, 100) : undefined;
  return (
    <Box miw="8rem">
      <Group justify="space-between" gap="xs" wrap="nowrap" fz="xs" c="dimmed" mb={3}>
        <Text inherit lineClamp={1}>
          {message}
        </Text>
        <Text inherit flex="none">
          {total ? `${progress}/${total}` : progress}
        </Text>
      </Group>
      {percent !== undefined && (
        <Progress
          aria-label="Progress"
          size={5}
          color={TASK_STATES[status].color}
          value={percent}
          transitionDuration={300}
        />
      )}
    </Box>
  );
}

import type { QueueHealth } from '@berth/contracts';
import { SimpleGrid, Text } from '@mantine/core';
import { formatDuration } from '../../display/format.ts';
import { LoadedPanel } from '../../display/panel.tsx';
import { Hint } from '../../display/text.tsx';
import { useSession } from '../../session/session.tsx';
import { POLLED } from './polling.ts';

const LONG_WAIT_MS = 10_000;

const figuresOf = (queue: QueueHealth) => [
  { name: 'Running', value: queue.running, note: 'on a worker' },
  {
    name: 'Queued',
    value: queue.queued,
    note: queue.queued > 0 ? `for up to ${formatDuration(queue.longest_wait_ms)}` : 'for a worker',
    color: queue.longest_wait_ms > LONG_WAIT_MS ? 'var(--amber)' : undefined,
  },
  { name: 'Waiting', value: queue.waiting, note: 'for a turn or a retry' },
  { name: 'Asking', value: queue.input_required, note: 'for an answer' },
  { name: 'Completed', value: queue.completed_last_hour, note: 'in the last hour' },
  {
    name: 'Failed',
    value: queue.failed_last_hour,
    note: 'in the last hour',
    color: queue.failed_last_hour > 0 ? 'var(--red)' : undefined,
  },
];

export function QueueFigures() {
  const { api } = useSession();
  const query = api.useQuery('GET /v1/operations/queue', {}, POLLED);
  return (
    <LoadedPanel title="Task queue" what="the queue" query={query}>
      {(queue) => (
        <SimpleGrid cols={{ base: 3, sm: 6 }} p="md">
          {figuresOf(queue).map(({ name, value, note, color }) => (
            <div key={name}>
              <Text size="xs" fw={550}>
                {name}
              </Text>
              <Text fz={24} fw={620} lh={1.3} c={color}>
                {value.toLocaleString()}
              </Text>
              <Hint>{note}</Hint>
            </div>
          ))}
        </SimpleGrid>
      )}
    </LoadedPanel>
  );
}

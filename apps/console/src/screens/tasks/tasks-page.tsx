import type { Task } from '@berth/contracts';
import { Group, Text } from '@mantine/core';
import { When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { formatTime } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { Segments } from '../../display/segments.tsx';
import { StateBadge } from '../../display/status.tsx';
import { Hint } from '../../display/text.tsx';
import { useAttention } from '../../display/use-attention.ts';
import { useUrlQuery } from '../../display/use-url-query.ts';
import { ServerChoice } from '../../parts/servers/server-choice.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { TASK_STATE_NAMES, TASK_STATES } from './states.ts';
import { TaskActions } from './task-actions.tsx';
import { TaskAge } from './task-age.tsx';
import { TaskProgress } from './task-progress.tsx';

const POLL_MS = 1000;

const STATE_OPTIONS = [
  { value: 'all', label: 'All' },
  ...TASK_STATE_NAMES.map((value) => ({ value, label: TASK_STATES[value].label })),
];

const columnsIn = (projectId: string): Columns<Task> => ({
  Task: ({ id, tool, server, version, attempt }) => (
    <>
      <Text inherit fw={550}>
        <TextLink to={paths.task(projectId, id)}>{tool}</TextLink>
      </Text>
      <Hint>
        {server} v{version}
        {attempt > 1 && `, attempt ${attempt}`}
      </Hint>
    </>
  ),
  State: ({ status }) => (
    <Group w="max-content">
      <StateBadge {...TASK_STATES[status]} />
    </Group>
  ),
  Progress: minor((task) => <TaskProgress task={task} />),
  Duration: minor((task) => <TaskAge task={task} />),
  Created: minor(({ created_at }) => <When at={created_at} format={formatTime} />),
});

export function TasksPage() {
  const { api, id } = useProject();
  const url = useUrlQuery();
  const attention = useAttention();
  const status = url.oneOf('status', TASK_STATE_NAMES);
  const server = url.text('server');
  return (
    <Page title="Tasks" description="Long calls, which wait in a queue and outlive their request." isWide>
      <Group role="search" aria-label="Filters" gap="xs">
        <Segments
          label="State"
          data={STATE_OPTIONS}
          value={status ?? 'all'}
          onChange={(chosen) => url.change({ status: chosen === 'all' ? undefined : chosen })}
        />
        <ServerChoice />
        {attention.isReading && (
          <Hint ml="auto" visibleFrom="lg">
            New tasks appear when you leave the list
          </Hint>
        )}
      </Group>
      <PagedTable
        name="Tasks"
        pollMs={POLL_MS}
        attention={attention}
        pages={api.pages('GET /v1/projects/:pid/tasks', { query: { status, server } })}
        columns={columnsIn(id)}
        actions={(task) => <TaskActions task={task} />}
        empty={
          (status ?? server)
            ? 'No task matches these filters.'
            : 'No tasks yet. A tool runs as one if it is a generator, or is marked @LongRunning() or @Retry().'
        }
      />
    </Page>
  );
}

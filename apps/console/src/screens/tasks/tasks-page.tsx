import type { Task } from '@berth/contracts';
import { Flex, Text } from '@mantine/core';
import { ButtonLink } from '../../display/buttons.tsx';
import { When } from '../../display/cells.tsx';
import { type Columns, minor, PagedTable } from '../../display/data-table.tsx';
import { formatTime } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { Page } from '../../display/page.tsx';
import { projectPaths } from '../../display/paths.ts';
import { Hint } from '../../display/text.tsx';
import { useReading } from '../../display/use-reading.ts';
import { TaskActions } from '../../parts/tasks/task-actions.tsx';
import { TaskBadges } from '../../parts/tasks/task-badges.tsx';
import { sinceOf } from '../../parts/traces/filters.ts';
import { searchFurther } from '../../parts/traces/search.ts';
import { useProject } from '../../session/project-scope.tsx';
import { TaskAge } from './task-age.tsx';
import { TaskFilters, useTaskFilters } from './task-filters.tsx';
import { TaskProgress } from './task-progress.tsx';

const POLL_MS = 1000;
/** A search for text costs the gateway far more. */
const SEARCH_POLL_MS = 10_000;

const columnsIn = (projectId: string): Columns<Task> => ({
  Task: ({ id, tool, server, version, attempt, retry_of }) => (
    <>
      <Text inherit fw={550}>
        <TextLink to={projectPaths(projectId).task(id)}>{tool}</TextLink>
      </Text>
      <Hint>
        {server} v{version}
        {retry_of && ', a retry'}
        {attempt > 1 && `, attempt ${attempt}`}
      </Hint>
    </>
  ),
  State: (task) => (
    <Flex gap={4} w="max-content" direction={{ base: 'column', sm: 'row' }} align="start">
      <TaskBadges task={task} />
    </Flex>
  ),
  Caller: minor(({ caller }) => caller),
  Progress: minor((task) => <TaskProgress task={task} />),
  Duration: minor((task) => <TaskAge task={task} />),
  Created: minor(({ created_at }) => <When at={created_at} format={formatTime} />),
});

export function TasksPage() {
  const { api, id, paths } = useProject();
  const reading = useReading();
  const { filters, isFiltered } = useTaskFilters();
  const { last: _last, ...query } = filters;
  const loadPage = (cursor?: string) =>
    api.send('GET /v1/projects/:pid/tasks', { query: { ...query, since: sinceOf(filters), cursor } });
  const actions = (task: Task) =>
    task.retried_as ? (
      <ButtonLink look="row" to={paths.task(task.retried_as)} title={`Open the retry of ${task.tool}`}>
        Open the retry
      </ButtonLink>
    ) : (
      <TaskActions task={task} pathOf={(retry) => paths.task(retry.id)} />
    );
  return (
    <Page
      title="Tasks"
      description="Long calls, which wait in a queue and outlive their request."
      actions={reading.isReading && <Hint visibleFrom="lg">New tasks appear when you leave the list</Hint>}
      isWide
    >
      <TaskFilters />
      <PagedTable
        name="Tasks"
        pollMs={filters.text ? SEARCH_POLL_MS : POLL_MS}
        reading={reading}
        pages={{ key: ['tasks', id, filters], load: (from) => searchFurther(loadPage, from) }}
        columns={columnsIn(id)}
        actions={actions}
        empty={
          isFiltered
            ? 'No task matches these filters.'
            : 'No tasks yet. A tool runs as one if it is a generator, or is marked @LongRunning() or @Retry().'
        }
      />
    </Page>
  );
}

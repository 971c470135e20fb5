import type { TaskDetail } from '@berth/contracts';
import { Group, List, Paper, SimpleGrid, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useParams } from 'react-router';
import { ButtonLink } from '../../display/buttons.tsx';
import { CopyableId } from '../../display/copy-icon.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { FactRow } from '../../display/facts.tsx';
import { formatExactTime } from '../../display/format.ts';
import { BackLink, TextLink } from '../../display/links.tsx';
import { PaddedPanel, Panel } from '../../display/panel.tsx';
import { Loaded, RefreshFailed } from '../../display/query-states.tsx';
import { StatusIcon } from '../../display/status.tsx';
import { ApprovalLink, TaskActions } from '../../parts/tasks/task-actions.tsx';
import { TaskBadges } from '../../parts/tasks/task-badges.tsx';
import { useTask } from '../../parts/tasks/use-task.ts';
import { PayloadSection } from '../../parts/traces/payload-section.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { TaskAge } from './task-age.tsx';
import { TaskProgress } from './task-progress.tsx';

function TaskView({ task }: { task: TaskDetail }) {
  const { paths } = useProject();
  return (
    <Stack>
      <Group gap="sm">
        <Title order={1} style={{ overflowWrap: 'anywhere' }}>
          {task.tool}
        </Title>
        <Group role="status" aria-label="State" gap={6}>
          <TaskBadges task={task} />
        </Group>
        <Group gap="xs" ml="auto">
          <ApprovalLink task={task} />
          <ButtonLink to={paths.span(task)}>Open the trace</ButtonLink>
          <TaskActions task={task} look="plain" pathOf={(retry) => paths.task(retry.id)} />
        </Group>
      </Group>
      <FactRow
        facts={{
          Duration: <TaskAge task={task} />,
          Server: `${task.server} v${task.version}`,
          Caller: task.caller,
          Attempts: String(task.attempt),
          Created: formatExactTime(task.created_at),
          'Retry of': task.retry_of && <TextLink to={paths.task(task.retry_of)}>An earlier task</TextLink>,
          'Retried as': task.retried_as && <TextLink to={paths.task(task.retried_as)}>The retry</TextLink>,
          'Task id': <CopyableId what="the task id" id={task.id} />,
        }}
      />
      {task.progress && (
        <PaddedPanel title="Progress">
          <TaskProgress task={task} />
        </PaddedPanel>
      )}
      <Paper withBorder p="md">
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <PayloadSection title="Input" form="input" captured={task.input} />
          {task.output !== null && <PayloadSection title="Output" form="result" captured={task.output} />}
        </SimpleGrid>
      </Paper>
      {task.steps.length > 0 && (
        <Panel title="Finished steps">
          <List
            p="md"
            size="sm"
            spacing={6}
            center
            icon={
              <Group>
                <StatusIcon status="ok" />
              </Group>
            }
            style={{ overflowWrap: 'anywhere' }}
          >
            {task.steps.map((step) => (
              <List.Item key={step}>{step}</List.Item>
            ))}
          </List>
        </Panel>
      )}
    </Stack>
  );
}

export function TaskPage() {
  const { paths } = useProject();
  const { taskId = '' } = useParams();
  const query = useTask(taskId);
  useDocumentTitle(`${query.data?.tool ?? 'Task'} · Berth`);
  if (query.data === null)
    return <NotFound title="No such task">It may have expired, or belong to another project.</NotFound>;
  return (
    <Stack gap={6} maw="68rem" mx="auto">
      <BackLink to={paths.tasks}>Back to tasks</BackLink>
      {query.data && query.error && <RefreshFailed error={query.error} />}
      <Loaded what="the task" query={query}>
        {(task) => task && <TaskView task={task} />}
      </Loaded>
    </Stack>
  );
}

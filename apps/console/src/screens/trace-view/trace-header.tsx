import type { Span, Trace } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { CopyableId } from '../../display/copy-icon.tsx';
import { FactRow } from '../../display/facts.tsx';
import { formatDuration, formatExactTime, formatValue } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { TraceName } from '../../display/trace-name.tsx';
import { ApprovalLink, TaskActions } from '../../parts/tasks/task-actions.tsx';
import { useTask } from '../../parts/tasks/use-task.ts';
import { useProject } from '../../session/project-scope.tsx';
import { CallState } from './call-state.tsx';
import { retryOf, starterOf } from './runs.ts';
import { taskIdOf } from './task-output.ts';

const SOURCES = { mcp: 'Server', function: 'Function', sql: 'Sent by' };

interface Props {
  trace: Trace;
  /** Its span. A worker may store its own spans first. */
  request: Span | undefined;
  spans: Span[];
  isRunning: boolean;
  actions: ReactNode;
}

export function TraceHeader({ trace, request, spans, isRunning, actions }: Props) {
  const { paths } = useProject();
  const { server, caller } = trace;
  const original = formatValue(request?.attributes[ATTR.replayOf]);
  const attributes = request?.attributes ?? {};
  const taskId = taskIdOf(trace.span_id, spans);
  const { data: task, isLoading } = useTask(taskId);
  // A request that only watched a task has an outcome of its own.
  const isWatcher = ATTR.task in attributes && !(ATTR.taskStatus in attributes);
  const retry = retryOf(taskId, spans);
  const earlier = ATTR.retryOf in attributes && starterOf(attributes[ATTR.retryOf], spans);
  const linkTo = (span: Span, text: string) => (
    <TextLink to={paths.span({ trace_id: trace.id, span_id: span.id })}>{text}</TextLink>
  );
  return (
    <Stack gap="sm">
      <Group gap="sm" justify="space-between">
        <Group gap="sm" miw={0}>
          <Title order={1} lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
            <TraceName trace={trace} />
          </Title>
          <Group role="status" aria-label="State" gap={6}>
            {!isLoading && (
              <CallState
                trace={trace}
                request={request}
                task={task && !isWatcher ? task : undefined}
                retry={retry}
                isRunning={isRunning}
              />
            )}
          </Group>
        </Group>
        <Group gap="xs">
          {task && <ApprovalLink task={task} />}
          {task && <TaskActions task={task} look="plain" pathOf={(made) => paths.span(made)} />}
          {actions}
        </Group>
      </Group>
      <FactRow
        facts={{
          Duration: formatDuration(trace.duration_ms),
          [SOURCES[trace.kind]]: server && (
            <>
              <TextLink to={paths.entries({ server })}>{server}</TextLink>
              {trace.kind !== 'sql' && (
                <Text span inherit c="dimmed">
                  v{trace.version}
                </Text>
              )}
            </>
          ),
          Caller: caller && <TextLink to={paths.entries({ caller })}>{caller}</TextLink>,
          Started: <time dateTime={trace.started_at}>{formatExactTime(trace.started_at)}</time>,
          Task: task && <TextLink to={paths.task(task.id)}>Open the task</TextLink>,
          'Retry of': earlier && linkTo(earlier, 'The run before'),
          'Retried as': retry && linkTo(retry, 'The retry'),
          'Replay of': original && (
            <TextLink to={paths.trace(encodeURIComponent(original))}>The original call</TextLink>
          ),
          'Trace id': <CopyableId what="the trace id" id={trace.id} />,
        }}
      />
    </Stack>
  );
}

import type { Span, Trace } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { CopyableId } from '../../display/copy-icon.tsx';
import { FactRow } from '../../display/facts.tsx';
import { formatDuration, formatExactTime, formatValue } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { paths } from '../../display/paths.ts';
import { RUNNING, StateBadge, StatusBadge } from '../../display/status.tsx';
import { TraceName } from '../../display/trace-name.tsx';
import { useProject } from '../../session/project-scope.tsx';

const SOURCES = { mcp: 'Server', function: 'Function', sql: 'Sent by' };

interface Props {
  trace: Trace;
  /** Its span. A worker may store its own spans first. */
  request: Span | undefined;
  /** The id of the latest task that it started, or empty. */
  task: string;
  isRunning: boolean;
  actions: ReactNode;
}

export function TraceHeader({ trace, request, task, isRunning, actions }: Props) {
  const { id } = useProject();
  const { server, caller } = trace;
  const original = formatValue(request?.attributes[ATTR.replayOf]);
  return (
    <Stack gap="sm">
      <Group gap="sm" justify="space-between">
        <Group gap="sm" wrap="nowrap" miw={0}>
          <Title order={1} lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
            <TraceName trace={trace} />
          </Title>
          {isRunning ? <StateBadge {...RUNNING} /> : <StatusBadge status={trace.status} />}
        </Group>
        <Group gap="xs">{actions}</Group>
      </Group>
      <FactRow
        facts={{
          Duration: formatDuration(trace.duration_ms),
          [SOURCES[trace.kind]]: server && (
            <>
              <TextLink to={paths.entries(id, { server })}>{server}</TextLink>
              {trace.kind !== 'sql' && (
                <Text span inherit c="dimmed">
                  v{trace.version}
                </Text>
              )}
            </>
          ),
          Caller: caller && <TextLink to={paths.entries(id, { caller })}>{caller}</TextLink>,
          Started: <time dateTime={trace.started_at}>{formatExactTime(trace.started_at)}</time>,
          Task: task && <TextLink to={paths.task(id, task)}>Open the task</TextLink>,
          'Replay of': original && (
            <TextLink to={paths.trace(id, encodeURIComponent(original))}>The original call</TextLink>
          ),
          'Trace id': <CopyableId what="the trace id" id={trace.id} />,
        }}
      />
    </Stack>
  );
}

import type { Trace } from '@berth/contracts';
import { Anchor, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CopyIcon } from '../display/copy-icon.tsx';
import { formatDuration, formatExactTime } from '../display/format.ts';
import { StatusBadge } from '../display/status.tsx';
import { TraceName } from '../display/trace-name.tsx';
import { useProject } from '../projects/project-scope.tsx';
import { paths } from '../shell/paths.ts';

const SOURCES = { mcp: 'Server', function: 'Function', sql: 'Sent by' };

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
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
        wrap="nowrap"
        style={{ overflowWrap: 'anywhere' }}
      >
        {children}
      </Group>
    </div>
  );
}

export function TraceHeader({ trace }: { trace: Trace }) {
  const project = useProject();
  const ofServer = `${paths.traces(project.id)}?server=${encodeURIComponent(trace.server)}`;
  return (
    <div>
      <Group gap="sm" wrap="nowrap">
        <Title order={1} lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
          <TraceName trace={trace} />
        </Title>
        <StatusBadge status={trace.status} />
      </Group>
      <Group component="dl" mt="sm" mb={0} style={{ gap: '0.5rem 2.25rem' }}>
        <Fact name="Duration">{formatDuration(trace.duration_ms)}</Fact>
        {trace.server && (
          <Fact name={SOURCES[trace.kind]}>
            <Anchor component={Link} to={ofServer} inherit>
              {trace.server}
            </Anchor>
            {trace.kind !== 'sql' && (
              <Text span inherit c="dimmed">
                v{trace.version}
              </Text>
            )}
          </Fact>
        )}
        <Fact name="Caller">{trace.caller}</Fact>
        <Fact name="Started">
          <time dateTime={trace.started_at}>{formatExactTime(trace.started_at)}</time>
        </Fact>
        <Fact name="Trace id">
          <Text span size="xs" ff="monospace">
            {trace.id}
          </Text>
          <CopyIcon what="the trace id" value={trace.id} />
        </Fact>
      </Group>
    </div>
  );
}

import { EmptyState, Stack } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconHourglassHigh } from '@tabler/icons-react';
import { useState } from 'react';
import { useLocation, useParams } from 'react-router';
import { BackLink } from '../../display/back-link.tsx';
import { NotFound } from '../../display/dead-ends.tsx';
import { paths } from '../../display/paths.ts';
import { LoadFailed, Loading, RefreshFailed } from '../../display/query-states.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { TraceView } from './trace-view.tsx';
import { useTrace } from './use-trace.ts';

const TRACE_ID = /^[0-9a-f]{32}$/i;

function BackToList() {
  const project = useProject();
  const state = useLocation().state as { listPath?: string } | null;
  // Read once: choosing a span replaces the location, and its state with it.
  const [path] = useState(state?.listPath);
  return <BackLink to={path ?? paths.traces(project.id)}>Back to traces</BackLink>;
}

function LoadedTrace({ id }: { id: string }) {
  const { data: trace, error, refetch } = useTrace(id);
  useDocumentTitle(`${trace?.name ?? 'Trace'} · Berth`);
  if (trace === undefined) {
    return error ? (
      <LoadFailed what="the trace" error={error} retry={refetch} />
    ) : (
      <Loading label="Loading the trace" />
    );
  }
  return (
    <>
      {error && <RefreshFailed error={error} />}
      {trace ? (
        <TraceView trace={trace} />
      ) : (
        <EmptyState
          py={80}
          variant="light"
          icon={<IconHourglassHigh />}
          title="Waiting for this trace"
          description="A call that has just begun appears here in a moment. Otherwise sampling did not keep it, it has been pruned, or it belongs to another project."
        />
      )}
    </>
  );
}

export function TracePage() {
  const { traceId = '' } = useParams();
  if (!TRACE_ID.test(traceId))
    return <NotFound title="No such trace">A trace id is 32 hexadecimal digits.</NotFound>;
  return (
    <Stack gap={6}>
      <BackToList />
      <LoadedTrace key={traceId} id={traceId} />
    </Stack>
  );
}

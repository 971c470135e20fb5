import { Stack } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconHourglassHigh } from '@tabler/icons-react';
import { useState } from 'react';
import { useLocation, useParams } from 'react-router';
import { Empty } from '../../display/empty.tsx';
import { NotFound } from '../../display/error-pages.tsx';
import { BackLink } from '../../display/links.tsx';
import { Loaded, RefreshFailed } from '../../display/query-states.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { TraceView } from './trace-view.tsx';
import { useTrace } from './use-trace.ts';

const TRACE_ID = /^[0-9a-f]{32}$/i;

function BackToList() {
  const { paths } = useProject();
  const state = useLocation().state as { listPath?: string } | null;
  // Read once: choosing a span replaces the location, and its state with it.
  const [path] = useState(state?.listPath);
  return <BackLink to={path ?? paths.traces}>Back to traces</BackLink>;
}

function LoadedTrace({ id }: { id: string }) {
  const query = useTrace(id);
  useDocumentTitle(`${query.data?.name ?? 'Trace'} · Berth`);
  return (
    <Loaded what="the trace" query={query}>
      {(trace) => (
        <>
          {query.error && <RefreshFailed error={query.error} />}
          {trace ? (
            <TraceView trace={trace} />
          ) : (
            <Empty icon={<IconHourglassHigh />} title="Waiting for this trace">
              A call that has just begun appears here in a moment. Otherwise sampling did not keep it, it has
              been pruned, or it belongs to another project.
            </Empty>
          )}
        </>
      )}
    </Loaded>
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

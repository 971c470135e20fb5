import { useProject } from '../../session/project-scope.tsx';
import { lacksSpans } from './completeness.ts';

const QUICK_MS = 1000;
const SLOW_MS = 5000;
/** A trace that looks whole may still lack all of a worker's spans, so it is read again a few times. */
const SETTLING_READS = 4;
/** The spans of a worker that died never come. */
const EAGER_READS = 120;

/** Its data is null while the trace has not been stored. */
export function useTrace(traceId: string) {
  return useProject().api.useOptional(
    'GET /v1/projects/:pid/traces/:id',
    { id: traceId, query: { live: 'true' } },
    {
      refetchInterval({ state: { data, dataUpdateCount: reads } }) {
        if (data === undefined) return false;
        if (data?.spans.some(({ running }) => running)) return QUICK_MS;
        const isAwaited = data === null || lacksSpans(data.spans);
        // It never stops, because a caller may add requests to a trace at any time.
        return reads < (isAwaited ? EAGER_READS : SETTLING_READS) ? QUICK_MS : SLOW_MS;
      },
    },
  );
}

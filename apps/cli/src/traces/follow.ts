import { setTimeout as sleep } from 'node:timers/promises';
import type { Span, Trace, TraceDetail, TraceKind } from '@berth/contracts';
import { ApiError, type ProjectApi } from '../api/client.ts';
import { messageOf } from '../errors.ts';
import { note, warn } from '../terminal/output.ts';
import { PAGE_SIZE, TraceFeed } from './trace-feed.ts';

const POLL_MS = 500;

export interface FollowOptions {
  filters: { kind?: TraceKind; server?: string; status?: Trace['status']; method?: string };
  /** How many earlier traces to start with. */
  history: number;
  /** When it has aborted already, only the history is given. */
  signal: AbortSignal;
}

/** A caller may put many requests under one trace id. This keeps the spans of one. */
function spansUnder(id: string, spans: Span[]): Span[] {
  const ids = new Set([id]);
  for (const parent of ids) for (const span of spans) if (span.parent_id === parent) ids.add(span.id);
  return spans.filter((span) => ids.has(span.id));
}

const isPermanent = (error: unknown) =>
  error instanceof ApiError && error.problem.status < 500 && error.problem.status !== 429;

/** Yields each trace once its call has ended. Rides out a restart of the platform, but not a refusal. */
export async function* followTraces(
  api: ProjectApi,
  { filters, history, signal }: FollowOptions,
): AsyncGenerator<TraceDetail> {
  const feed = new TraceFeed((cursor) =>
    api.send('GET /v1/projects/:pid/traces', { query: { ...filters, limit: PAGE_SIZE, cursor } }),
  );
  const detailed = async (trace: Trace) => ({
    ...trace,
    spans: spansUnder(
      trace.span_id,
      (await api.send('GET /v1/projects/:pid/traces/:id', { id: trace.id })).spans,
    ),
  });

  const { traces: earlier } = await feed.poll();
  for (const trace of earlier.slice(Math.max(0, earlier.length - history))) yield await detailed(trace);

  const waiting: Trace[] = [];
  let isCutOff = false;
  while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
    try {
      const { traces, skippedSome } = await feed.poll();
      if (isCutOff) note('Connected again.');
      isCutOff = false;
      if (skippedSome) warn('Calls are coming faster than they can be shown; some were skipped.');
      waiting.push(...traces);
      for (; waiting[0] && !signal.aborted; waiting.shift()) yield await detailed(waiting[0]);
    } catch (error) {
      if (signal.aborted) return;
      if (isPermanent(error)) throw error;
      if (!isCutOff) warn(`${messageOf(error)} Still trying.`);
      isCutOff = true;
    }
  }
}

import { ATTR, type Span } from '@berth/contracts';
import type { Database } from '@berth/db';
import { type Collector, exportTo } from './collector.ts';
import type { Logger } from './logger.ts';
import { Metrics } from './metrics.ts';
import { measureProcess } from './metrics-process.ts';
import { oneAtATime } from './one-at-a-time.ts';
import { OpenSpans } from './open-spans.ts';
import { Recorder } from './recorder.ts';
import { isRequest } from './span-groups.ts';
import { CallCounts } from './tallies/call-counts.ts';
import { ChartReader } from './tallies/charts.ts';
import { ExceptionGroups } from './tallies/exception-groups.ts';
import { RefusalCounts } from './tallies/refusal-counts.ts';
import { TraceStore } from './trace-store.ts';
import { Tracing } from './tracing.ts';

const OPEN_SPANS_MS = 500;
const TALLIES_MS = 2000;

export interface Telemetry {
  log: Logger;
  tracing: Tracing;
  traces: TraceStore;
  open: OpenSpans;
  charts: ChartReader;
  metrics: Metrics;
  /** Counts a request in the charts, once the task that it started has ended. */
  countSettled(request: Span): void;
  /** Writes the traces that have ended on this node, without waiting for their batch. */
  flush(): Promise<void>;
  /** The same for its counts of calls and of exceptions. */
  flushTallies(): Promise<void>;
  close(): Promise<void>;
}

export async function openTelemetry(
  database: Database,
  log: Logger,
  collector: Collector | undefined,
): Promise<Telemetry> {
  const traces = new TraceStore(database);
  const open = new OpenSpans(database);
  const counts = new CallCounts(database);
  const exceptions = new ExceptionGroups(database);
  const refusals = new RefusalCounts(database);
  const onError = (err: unknown) => log.error({ err }, 'could not store traces');
  const recorder = new Recorder({
    write: (rows) => traces.write(rows),
    count({ traceId, spans }) {
      if (isRequest(spans[0]) && !spans[0].attributes[ATTR.task]) counts.count(spans[0]);
      for (const span of spans) exceptions.count(traceId, span);
    },
    absorbs: (group) => refusals.absorbs(group),
    onError,
  });
  const flush = () => recorder.forceFlush();
  const saveOpen = oneAtATime(() => open.save(flush), onError);
  const saveRefusals = oneAtATime(() => refusals.save(), onError);
  const saveTallies = oneAtATime(
    () => Promise.all([counts.save(), exceptions.save(), saveRefusals()]),
    onError,
  );
  const timers = [
    setInterval(() => void saveOpen(), OPEN_SPANS_MS).unref(),
    setInterval(() => void saveTallies(), TALLIES_MS).unref(),
  ];
  const exporting = collector && (await exportTo(collector, log));

  const metrics = new Metrics();
  measureProcess(metrics);
  metrics.counter('berth_traces_stored_total', 'Traces written to the database', () => recorder.stored);
  metrics.counter(
    'berth_traces_dropped_total',
    'Traces dropped because the database fell behind or refused them',
    () => recorder.dropped,
  );

  return {
    log,
    tracing: new Tracing(exporting ? [recorder, open, exporting] : [recorder, open]),
    traces,
    open,
    charts: new ChartReader(database),
    metrics,
    countSettled: (request) => counts.count(request),
    flush: () => flush().then(saveRefusals),
    flushTallies: () => flush().then(saveTallies),
    async close() {
      for (const timer of timers) clearInterval(timer);
      await recorder.shutdown();
      await Promise.all([saveOpen(), saveTallies()]);
      await exporting
        ?.shutdown()
        .catch((err: unknown) => log.warn({ err }, 'could not export the last traces'));
    },
  };
}

import {
  ATTR,
  type ChartQuery,
  type Charts,
  type Entry,
  type EntryPage,
  type EntryQuery,
  type LogEntry,
  notFound,
  type Page,
  type Span,
  type Trace,
  type TraceDetail,
  type TraceQuery,
} from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { TaskEndings } from '../calls/tasks/task-endings.ts';
import { TELEMETRY } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { whole } from '../core/pages.ts';
import { asCsv } from '../core/csv.ts';

const MOST_RUNNING = 50;

/** What the spans' code printed and threw, in the order that it did. */
export function linesOf(spans: Span[]): LogEntry['lines'] {
  return spans
    .flatMap(({ events }) => events)
    .sort((a, b) => a.time_ms - b.time_ms)
    .flatMap(({ name, attributes }) => {
      const text = (key: string) => (attributes[key] ?? '') as string;
      if (name === 'log') return { level: text(ATTR.logLevel), message: text(ATTR.logMessage) };
      if (name !== 'exception') return [];
      const [stack, heading] = [
        text(ATTR.exceptionStack),
        `${text(ATTR.exceptionType)}: ${text(ATTR.exceptionMessage)}`,
      ];
      return { level: 'error', message: stack.includes(heading) ? stack : `${heading}\n${stack}`.trim() };
    });
}

function logEntryOf({ spans, ...trace }: TraceDetail): LogEntry {
  const own = spans.find(({ id }) => id === trace.span_id);
  return {
    ...trace,
    error: own?.status_message,
    http_status: own?.attributes[ATTR.httpStatus] as number | undefined,
    query: own?.attributes[ATTR.query] as string | undefined,
    lines: linesOf(spans),
  };
}

/** Each read first flushes this node's finished spans, so that a trace id which was just returned can be found. */
@Injectable()
export class Traces {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly endings: TaskEndings,
  ) {}

  async list(project: OwnedProject, query: TraceQuery): Promise<Page<Trace>> {
    await this.#catchUp();
    return this.telemetry.traces.list(project.id, query);
  }

  async logs(project: OwnedProject, query: TraceQuery): Promise<Page<LogEntry>> {
    await this.#catchUp();
    const { data, next_cursor } = await this.telemetry.traces.listWithSpans(project.id, query);
    return { data: data.map(logEntryOf), next_cursor };
  }

  async entries(project: OwnedProject, query: EntryQuery): Promise<EntryPage> {
    await this.#catchUp();
    return this.telemetry.traces.entries(project.id, query);
  }

  async running(project: OwnedProject): Promise<Page<Entry>> {
    const calls = await this.telemetry.open.requests(project.id, MOST_RUNNING);
    return whole(calls.map(({ projectId: _own, ...call }) => call));
  }

  async charts(project: OwnedProject, query: ChartQuery): Promise<Charts> {
    await this.endings.record();
    await this.telemetry.flushTallies();
    return this.telemetry.charts.ofProject(project.id, query);
  }

  async usageAsCsv(project: OwnedProject, query: ChartQuery): Promise<string> {
    await this.endings.record();
    await this.telemetry.flushTallies();
    const callers = await this.telemetry.charts.byCaller(project.id, query);
    return asCsv(callers, ['id', 'name', 'calls', 'errors', 'refused']);
  }

  async get(project: OwnedProject, given: string, live = false): Promise<TraceDetail> {
    const id = given.toLowerCase();
    // Open spans are read first: a span leaves that list only after it has been stored.
    const open = live ? await this.telemetry.open.ofTrace(project.id, id) : [];
    await this.#catchUp();
    const trace = await this.telemetry.traces.find(project.id, id, open);
    if (trace) return trace;
    throw notFound('There is no such trace. Its call may still be running, or it was pruned.');
  }

  async #catchUp(): Promise<void> {
    await Promise.all([this.telemetry.flush(), this.endings.record()]);
  }
}

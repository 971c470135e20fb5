import {
  ATTR,
  BerthError,
  type LogEntry,
  type Page,
  type Span,
  type Trace,
  type TraceDetail,
  type TraceQuery,
} from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Injectable } from '@nestjs/common';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';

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

/** Each read first writes what has ended on this node: someone who has just been handed a trace id should find it. */
@Injectable()
export class Traces {
  constructor(@Given('telemetry') private readonly telemetry: Telemetry) {}

  async list(project: OwnedProject, query: TraceQuery): Promise<Page<Trace>> {
    await this.telemetry.flush();
    return this.telemetry.traces.list(project.id, query);
  }

  async logs(project: OwnedProject, query: TraceQuery): Promise<Page<LogEntry>> {
    await this.telemetry.flush();
    const { data, next_cursor } = await this.telemetry.traces.listWithSpans(project.id, query);
    return { data: data.map(logEntryOf), next_cursor };
  }

  async get(project: OwnedProject, id: string): Promise<TraceDetail> {
    await this.telemetry.flush();
    const trace = await this.telemetry.traces.find(project.id, id.toLowerCase());
    if (trace) return trace;
    throw new BerthError(
      'not_found',
      'There is no such trace. Its call may still be running, or it was pruned.',
    );
  }
}

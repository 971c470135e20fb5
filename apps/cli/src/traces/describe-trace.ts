import { styleText } from 'node:util';
import { ATTR, type Span, type SpanEvent, type TraceDetail } from '@berth/contracts';
import { localTime, sanitize, shortened } from '../terminal/output.ts';

const LONGEST_INPUT = 200;
const COLOURS = { ok: 'green', error: 'red', cancelled: 'yellow' } as const;

type Line = { at: number; label: string; text: string };

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');
const duration = (ms: number) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

function eventLines({ name, time_ms: at, attributes }: SpanEvent): Line[] {
  const attribute = (key: string) => textOf(attributes[key]);
  if (name === 'log') return [{ at, label: attribute(ATTR.logLevel), text: attribute(ATTR.logMessage) }];
  if (name !== 'exception') return [];
  return [{ at, label: 'threw', text: attribute(ATTR.exceptionStack) || attribute(ATTR.exceptionMessage) }];
}

function spanLines({ name, status, start_ms: at, duration_ms, attributes, events }: Span): Line[] {
  const line = (label: string, text: string) => (text ? [{ at, label, text }] : []);
  if (attributes[ATTR.role] === 'request' && attributes[ATTR.kind] === 'sql')
    return line('sql', shortened(textOf(attributes[ATTR.query]).trim().replace(/\s+/g, ' '), LONGEST_INPUT));
  if (attributes[ATTR.role] !== 'outbound') return events.flatMap(eventLines);
  const code = attributes[ATTR.httpStatus];
  return [
    ...line('fetch', `${name} ${typeof code === 'number' ? code : status} ${duration(duration_ms)}`),
    ...events.flatMap(eventLines),
  ];
}

function inputOf({ kind, method }: TraceDetail, attributes: Span['attributes']): string {
  if (kind === 'function') return URL.parse(textOf(attributes[ATTR.url]))?.search ?? '';
  return method === 'initialize' ? '' : textOf(attributes[ATTR.input]);
}

/** A line for the call, then its input, logs, outbound requests, SQL and error. */
export function describeTrace(trace: TraceDetail): string {
  const request = trace.spans.find(({ id }) => id === trace.span_id);
  const attributes = request?.attributes ?? {};
  const input = inputOf(trace, attributes);
  const lines = [
    ...(input && input !== '{}' ? [{ label: 'input', text: shortened(input, LONGEST_INPUT) }] : []),
    ...trace.spans.flatMap(spanLines).sort((a, b) => a.at - b.at),
    ...(request?.status_message ? [{ label: 'failed', text: request.status_message }] : []),
  ];
  const code = attributes[ATTR.httpStatus];
  const what = trace.kind === 'function' && typeof code === 'number' ? `${trace.name} ${code}` : trace.name;
  const heading = [
    localTime(trace.started_at),
    trace.running ? styleText('cyan', 'running') : styleText(COLOURS[trace.status], trace.status),
    sanitize(`${trace.server} v${trace.version}  ${what}  ${duration(trace.duration_ms)}  ${trace.caller}`),
    styleText('dim', trace.id),
  ];
  const body = lines.map(({ label, text }) =>
    sanitize(`  ${label.padEnd(8)}${text.replaceAll('\n', '\n          ')}`),
  );
  return [heading.join('  '), ...body].join('\n');
}

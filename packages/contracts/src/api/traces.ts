import { z } from 'zod';
import { Label, PageQuery, Timestamp } from './common.ts';

/** On every reply to a call or a management request. */
export const TRACE_ID_HEADER = 'berth-trace-id';

export const TraceStatus = z.enum(['ok', 'error', 'cancelled']);
export type TraceStatus = z.infer<typeof TraceStatus>;

export const TraceKind = z.enum(['mcp', 'function', 'sql']);
export type TraceKind = z.infer<typeof TraceKind>;

const Attributes = z.record(z.string(), z.unknown());

export const SpanEvent = z.object({
  name: z.string().describe('`log`, `progress` or `exception`'),
  time_ms: z.number().describe('Since the Unix epoch'),
  attributes: Attributes,
});
export type SpanEvent = z.infer<typeof SpanEvent>;

export const Span = z.object({
  id: z.string(),
  parent_id: z.string().nullable(),
  name: z.string(),
  status: TraceStatus,
  status_message: z.string().optional(),
  start_ms: z.number().describe('Since the Unix epoch'),
  duration_ms: z.number(),
  attributes: Attributes,
  events: z.array(SpanEvent),
  running: z.boolean().optional().describe('It has not ended, and its duration is that so far'),
});
export type Span = z.infer<typeof Span>;

export const Trace = z.object({
  id: z.string().describe('A W3C trace id. Requests share one only if their caller chose it.'),
  span_id: z.string().describe("The request's own span"),
  name: z.string(),
  status: TraceStatus.describe('That of its task, if it started one, and likewise its duration'),
  running: z.boolean().describe('Its task has not ended, so it has no status yet'),
  duration_ms: z.number(),
  started_at: Timestamp,
  kind: TraceKind,
  key_id: z.string().nullable().describe('Of the function that was called, or of whoever sent the SQL'),
  server: z.string().describe('The slug of the server or the function'),
  version: z.int(),
  method: z.string(),
  caller: z.string().describe("The caller's name"),
});
export type Trace = z.infer<typeof Trace>;

export const TraceDetail = Trace.extend({ spans: z.array(Span) });
export type TraceDetail = z.infer<typeof TraceDetail>;

export const TraceDetailQuery = z.object({
  live: z.stringbool().default(false).describe('Also the spans that have been open for a second or more'),
});

/** `a`, `eq.a` or `in.(a,b)`. */
const KeyIds = z
  .string()
  .max(20_000)
  .transform((text) => /^in\.\((.*)\)$/.exec(text.trim())?.[1]?.split(',') ?? [text.replace(/^eq\./, '')])
  .pipe(
    z.array(
      z
        .string()
        .trim()
        .regex(/^"?[\w:-]{1,64}"?$/, 'must be an id, eq.<id> or in.(<id>,<id>)'),
    ),
  )
  .transform((ids) => ids.map((id) => id.replaceAll('"', '')));

export const TraceQuery = PageQuery.extend({
  kind: TraceKind.optional(),
  server: Label.optional().describe("A server's or a function's slug"),
  method: Label.optional(),
  status: TraceStatus.optional(),
  key_id: KeyIds.optional().describe('An id, or `in.(a,b)` for any of several'),
  since: Timestamp.optional(),
});
export type TraceQuery = z.infer<typeof TraceQuery>;

/** A request, with what it printed. */
export const LogEntry = Trace.extend({
  error: z.string().optional(),
  http_status: z.int().optional(),
  query: z.string().optional().describe('Of a SQL request, without its values'),
  lines: z.array(z.object({ level: z.string(), message: z.string() })),
});
export type LogEntry = z.infer<typeof LogEntry>;

import { z } from 'zod';
import { Label, PageQuery, Timestamp } from './common.ts';

/** On every reply to a call or a management request. */
export const TRACE_ID_HEADER = 'berth-trace-id';

export const TraceStatus = z.enum(['ok', 'error', 'cancelled']);
export type TraceStatus = z.infer<typeof TraceStatus>;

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
});
export type Span = z.infer<typeof Span>;

export const Trace = z.object({
  id: z.string().describe('A W3C trace id. Requests share one only if their caller chose it.'),
  span_id: z.string().describe("The request's own span"),
  name: z.string(),
  status: TraceStatus,
  duration_ms: z.number(),
  started_at: Timestamp,
  server: z.string(),
  version: z.int(),
  method: z.string(),
  caller: z.string().describe("The caller's name"),
});
export type Trace = z.infer<typeof Trace>;

export const TraceDetail = Trace.extend({ spans: z.array(Span) });
export type TraceDetail = z.infer<typeof TraceDetail>;

export const TraceQuery = PageQuery.extend({
  server: Label.optional(),
  method: Label.optional(),
  status: TraceStatus.optional(),
});
export type TraceQuery = z.infer<typeof TraceQuery>;

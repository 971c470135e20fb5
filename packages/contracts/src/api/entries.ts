import { z } from 'zod';
import { Label, PageQuery, Timestamp } from './common.ts';
import { TraceStatus } from './traces.ts';

/** The last three happen inside a request. `mcp` is any MCP request that is not one of the first three. */
export const EntryType = z.enum([
  'tool',
  'resource',
  'prompt',
  'mcp',
  'function',
  'sql',
  'outbound',
  'log',
  'exception',
]);
export type EntryType = z.infer<typeof EntryType>;

/** A request or an outbound request that takes this long is `slow`. */
export const SLOW_MS = 1000;

export const Tag = z.enum(['slow', 'refused', 'task', 'replay', 'inspector']);
export type Tag = z.infer<typeof Tag>;

const TraceId = z.string().regex(/^[0-9a-f]{32}$/, 'must be a trace id');

/** One line of the console's list. */
export const Entry = z.object({
  id: z.string(),
  trace_id: z.string(),
  span_id: z.string().describe('The span that it is, or that it happened in'),
  type: EntryType,
  name: z.string().describe('For a log or an exception, the start of its message'),
  method: z.string().describe("MCP's or HTTP's; for a log, its level"),
  status: TraceStatus,
  running: z.boolean().describe('It, or the task that it started, has not ended'),
  count: z.int().describe('1, or how many like refusals it stands for'),
  started_at: Timestamp,
  duration_ms: z.number().describe('So far, if it is running'),
  server: z.string().describe('The slug of the server or the function'),
  version: z.int(),
  tool: z.string().nullable().describe('Or the prompt'),
  caller: z.string(),
  session: z.string().nullable(),
  tags: z.array(Tag),
});
export type Entry = z.infer<typeof Entry>;

export const EntryQuery = PageQuery.extend({
  type: z
    .enum([...EntryType.options, 'refusal'])
    .optional()
    .describe(
      '`refusal` is any entry with the tag `refused`. Left out: MCP requests and calls of functions.',
    ),
  method: Label.optional(),
  server: Label.optional(),
  version: z.coerce
    .number()
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional(),
  tool: Label.optional(),
  caller: Label.optional(),
  session: Label.optional(),
  status: TraceStatus.optional(),
  min_ms: z.coerce.number().min(0).optional(),
  since: Timestamp.optional(),
  until: Timestamp.optional().describe('Not included'),
  text: Label.optional().describe(
    "In its name, or anywhere in a request's input, output and attributes; any case",
  ),
  tag: Tag.optional(),
  only: z
    .enum(['calls'])
    .optional()
    .describe('`calls`: those that `/charts` counts, for the same `server` and `tool`'),
  cause: z
    .string()
    .regex(/^[0-9a-f]{16}$/)
    .optional()
    .describe('The id of a group of exceptions'),
  replay_of: TraceId.optional(),
});
export type EntryQuery = z.infer<typeof EntryQuery>;

export const EntryPage = z.object({
  data: z.array(Entry),
  next_cursor: z.string().nullable(),
  searched_to: Timestamp.nullable().describe(
    'Set if the search stopped here before the page was full. `next_cursor` goes on with it.',
  ),
});
export type EntryPage = z.infer<typeof EntryPage>;

export const ExceptionGroup = z.object({
  id: z.string().describe('`cause`, for the list of entries'),
  server: z.string(),
  is_function: z.boolean(),
  type: z.string(),
  message: z.string().describe('Of the latest, as are the next four'),
  stack: z.string(),
  file: z.string().nullable(),
  line: z.int().nullable(),
  trace_id: z.string(),
  count: z.int(),
  first_version: z.int(),
  last_version: z.int(),
  first_seen_at: Timestamp,
  last_seen_at: Timestamp,
});
export type ExceptionGroup = z.infer<typeof ExceptionGroup>;

export const SourceExcerpt = z.object({ first_line: z.int(), lines: z.array(z.string()) });
export type SourceExcerpt = z.infer<typeof SourceExcerpt>;

const source = SourceExcerpt.nullable().describe("The tenant's code around `line`, if it is still stored");

export const FrameQuery = z.object({
  span: Label.describe('The span that holds the exception'),
  file: z.string().min(1).max(600).describe('As its stack gives it'),
  line: z.coerce.number().int().positive(),
});
export type FrameQuery = z.infer<typeof FrameQuery>;

export const FrameSource = z.object({
  server: z.string().describe('The slug of the server or the function'),
  version: z.int().describe('The one that ran'),
  source,
});
export type FrameSource = z.infer<typeof FrameSource>;

export const ExceptionDetail = ExceptionGroup.extend({ source });
export type ExceptionDetail = z.infer<typeof ExceptionDetail>;

export const ExceptionQuery = PageQuery.extend({ server: Label.optional() });
export type ExceptionQuery = z.infer<typeof ExceptionQuery>;

/** What the inspector and a replay send. The answer is that of MCP 2026-07-28: JSON-RPC, as JSON or as events. */
export const InspectorCall = z.strictObject({
  method: z.enum([
    'tools/list',
    'tools/call',
    'resources/list',
    'resources/templates/list',
    'resources/read',
    'prompts/list',
    'prompts/get',
    'completion/complete',
  ]),
  params: z
    .record(z.string(), z.unknown())
    .default({})
    .describe(
      'To answer an `input_required` result, send them again with `inputResponses` and `requestState`',
    ),
  version: z.int32().positive().optional().describe('Defaults to the live one'),
  replay_of: TraceId.optional(),
  trace_id: TraceId.optional().describe('Of an earlier round of the same call, so that they form one trace'),
});
export type InspectorCall = z.infer<typeof InspectorCall>;

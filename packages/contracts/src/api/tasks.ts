import { z } from 'zod';
import { Label, PageQuery, Slug, Timestamp } from './common.ts';
import { EntryPage } from './entries.ts';

export const TaskState = z.enum([
  'awaiting_approval',
  'queued',
  'running',
  'input_required',
  'completed',
  'failed',
  'cancelled',
  'interrupted',
]);
export type TaskState = z.infer<typeof TaskState>;

export const TaskProgress = z.object({
  progress: z.number(),
  total: z.number().optional(),
  message: z.string().optional(),
});
export type TaskProgress = z.infer<typeof TaskProgress>;

export const Task = z.object({
  id: z.string(),
  server: z.string(),
  version: z.int(),
  tool: z.string(),
  status: TaskState.describe('`failed` includes a result with `isError`'),
  attempt: z.int().describe('How many times it has been started'),
  progress: TaskProgress.nullable(),
  caller_id: z.string(),
  caller: z.string().describe('Its name, as in a trace'),
  trace_id: z.string(),
  span_id: z.string().describe('Of the request that started it'),
  retry_of: z.string().nullable(),
  retried_as: z.string().nullable().describe('The task that ran it again. A task is retried only once.'),
  created_at: Timestamp,
  updated_at: Timestamp,
  finished_at: Timestamp.nullable(),
});
export type Task = z.infer<typeof Task>;

export const TaskDetail = Task.extend({
  input: z.string().describe('JSON text, redacted and cut as in a trace'),
  output: z.string().nullable(),
  steps: z.array(z.string()).describe('The names of those that have finished'),
});
export type TaskDetail = z.infer<typeof TaskDetail>;

export const TaskQuery = PageQuery.extend({
  status: TaskState.optional(),
  server: Slug.optional(),
  tool: Label.optional(),
  caller: Label.optional(),
  since: Timestamp.optional(),
  until: Timestamp.optional(),
  text: Label.optional().describe('In its input, output or steps'),
});
export type TaskQuery = z.infer<typeof TaskQuery>;

export const TaskPage = EntryPage.extend({ data: z.array(Task) });
export type TaskPage = z.infer<typeof TaskPage>;

export const RetryTask = z
  .strictObject({
    version: z
      .enum(['original', 'live'])
      .default('original')
      .describe('`original` goes on after the last finished step; `live` starts over, on the live version'),
  })
  .prefault({});
export type RetryTask = z.infer<typeof RetryTask>;

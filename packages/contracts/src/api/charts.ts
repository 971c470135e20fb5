import { z } from 'zod';
import { Label, Timestamp } from './common.ts';

export const ChartRange = z.enum(['1h', '6h', '24h', '7d', '30d']);
export type ChartRange = z.infer<typeof ChartRange>;

export const RangeQuery = z.object({ range: ChartRange.default('1h') });
export type RangeQuery = z.infer<typeof RangeQuery>;

export const ChartQuery = RangeQuery.extend({
  server: Label.optional(),
  tool: Label.optional(),
  caller: z
    .string()
    .regex(/^[^\0]{1,300}$/)
    .optional()
    .describe('An `id` from `callers`'),
});
export type ChartQuery = z.infer<typeof ChartQuery>;

const latency = z.number().nullable().describe('In ms, right to about 10%. Null if no call ran.');

/** Of the calls of tools, resources, prompts and functions, those that sampling did not keep included. */
export const Figures = z.object({
  calls: z.int(),
  errors: z.int(),
  refused: z.int().describe('Those of the errors that were refusals. Latencies leave them out.'),
  p50: latency,
  p95: latency,
  p99: latency,
});
export type Figures = z.infer<typeof Figures>;

export const CallerUsage = Figures.pick({ calls: true, errors: true, refused: true }).extend({
  id: z.string().describe('All who came without a token are `anonymous`'),
  name: z.string(),
});
export type CallerUsage = z.infer<typeof CallerUsage>;

export const Charts = z.object({
  step_ms: z.int(),
  total: Figures,
  points: z.array(Figures.extend({ at: Timestamp })).describe('One for every step, oldest first'),
  servers: z.array(Figures.extend({ server: z.string() })).describe('Functions too. The busiest first.'),
  tools: z.array(Figures.extend({ server: z.string(), tool: z.string() })).describe('Prompts too'),
  callers: z.array(CallerUsage).describe('The 50 busiest. The export has all.'),
});
export type Charts = z.infer<typeof Charts>;

export const Usage = z.object({
  name: z.string().describe('Of a limit or a quota'),
  of: z.enum(['tenant', 'project', 'function']),
  slug: z.string().nullable().describe("The function's"),
  used: z.number(),
  most: z.number().nullable().describe('Null if there is no bound'),
});
export type Usage = z.infer<typeof Usage>;

import { z } from 'zod';
import { GroupName, Ids } from './access.ts';
import { Label, Slug, Timestamp } from './common.ts';

const MOST_RULES = 100;
const MOST_FILTERS = 10;
const LONGEST_CONDITION = 2000;

const OwnName = z.string().min(1).max(256);
const Tools = z
  .array(OwnName)
  .min(1, 'must name a tool. Leave it out for all tools')
  .max(1000)
  .describe('As the server itself names them. Left out: all');

const ToolLabel = z
  .string()
  .regex(/^[a-z][a-z\d_-]{0,39}$/, 'must be a lower-case word, such as private, untrusted or sends');

const People = z.strictObject({
  groups: z.array(GroupName).max(1000).optional().describe('By name'),
  people: Ids.optional().describe('By id'),
});

export const Audience = People.extend({ tokens: Ids.optional().describe('By id') });
export type Audience = z.infer<typeof Audience>;

export const Approvers = People.extend({
  caller: z.boolean().optional().describe('The person who made the call may approve it too'),
}).describe("With no groups or people: the project's developers and owners");
export type Approvers = z.infer<typeof Approvers>;

export const ToolSettings = z.strictObject({
  hidden: z.boolean().optional(),
  allow: Audience.optional().describe('It is hidden from all but these'),
  name: z
    .string()
    .regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, _ or -')
    .optional()
    .describe('Callers know it by this name, and no longer by its own'),
  description: z.string().max(10_000).optional(),
  fixed: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Arguments that always have these values. They leave its schema'),
  labels: z.array(ToolLabel).max(20).optional(),
});
export type ToolSettings = z.infer<typeof ToolSettings>;

export const Rule = z
  .strictObject({
    name: Label.optional().describe('For traces and approvers'),
    tools: Tools.optional(),
    when: z
      .string()
      .max(LONGEST_CONDITION)
      .optional()
      .describe('CEL over `args`, `tool`, `caller` and `seen`. Left out: always'),
    then: z.enum(['allow', 'deny', 'approve']),
    message: z.string().max(2000).optional().describe('What the model is told, and an approver too'),
    approvers: Approvers.optional(),
  })
  .refine((rule) => !rule.approvers || rule.then === 'approve', {
    path: ['approvers'],
    message: 'is only for a rule whose `then` is approve',
  });
export type Rule = z.infer<typeof Rule>;

export const FilterStage = z.enum(['arguments', 'result']);
export type FilterStage = z.infer<typeof FilterStage>;

export const Filter = z.strictObject({
  function: Slug.describe("One of the project's functions"),
  tools: Tools.optional(),
  on: z.array(FilterStage).min(1).optional().describe('Left out: both'),
});
export type Filter = z.infer<typeof Filter>;

export const Policy = z.strictObject({
  allow: Audience.optional().describe(
    'Only these may use the server. Left out: all whose role or token reaches it',
  ),
  direct: z.boolean().optional().describe('`false`: it can be used only through a composed server'),
  tools: z
    .record(OwnName, ToolSettings)
    .optional()
    .describe('By the names that the server itself gives them'),
  rules: z.array(Rule).max(MOST_RULES).optional().describe('The first that matches decides'),
  filters: z.array(Filter).max(MOST_FILTERS).optional().describe('They run in order, before the rules'),
});
export type Policy = z.infer<typeof Policy>;

/** A tool as its server offers it, before any policy. */
export const PolicyTool = z.object({
  name: z.string(),
  description: z.string(),
  arguments: z.record(z.string(), z.unknown()).describe('The JSON Schema of each'),
  definitions: z
    .record(z.string(), z.unknown())
    .describe("The schema's `$defs` and `definitions`, which those refer to"),
  read_only: z.boolean().describe("By its annotations, with MCP's defaults. So is `destructive`"),
  destructive: z.boolean(),
  suggested_labels: z.array(z.string()),
});
export type PolicyTool = z.infer<typeof PolicyTool>;

export const PolicyTrial = z.object({
  summary: z.string(),
  calls: z.int().describe('How many recorded calls were looked at'),
  denied: z.int().describe('Also those of a tool that would be hidden, or by a caller who would be kept out'),
  asked: z.int(),
  unchecked: z.int().describe('A rule reads their arguments, which were not recorded whole'),
  affected: z
    .array(
      z.object({
        trace_id: z.string(),
        time: Timestamp,
        tool: z.string(),
        caller: z.string(),
        outcome: z.enum(['denied', 'asked']),
        why: z.string(),
      }),
    )
    .describe('Newest first'),
  warnings: z.array(z.string()).describe('What the policy names that the live version lacks'),
});
export type PolicyTrial = z.infer<typeof PolicyTrial>;

export const PolicyProposal = z.object({
  policy: Policy,
  by: z.string(),
  created_at: Timestamp,
});
export type PolicyProposal = z.infer<typeof PolicyProposal>;

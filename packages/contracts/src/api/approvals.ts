import { z } from 'zod';
import { PageQuery, Slug, Timestamp } from './common.ts';
import { Approvers } from './policy.ts';

export const ApprovalStatus = z.enum(['pending', 'approved', 'denied', 'expired', 'cancelled']);
export type ApprovalStatus = z.infer<typeof ApprovalStatus>;

export const AskingRule = z.object({
  server: z.string().describe('Whose policy has it'),
  rule: z.string().describe('Its name, or its place, as in `rule 2`'),
  message: z.string().nullable(),
  approvers: Approvers,
  approved_by: z.string().nullable(),
});
export type AskingRule = z.infer<typeof AskingRule>;

export const Approval = z.object({
  id: z.string().describe("Also its task's"),
  status: ApprovalStatus,
  project_id: z.string(),
  project: z.string().describe('As `tenant/project`'),
  server: z.string(),
  version: z.int(),
  tool: z.string(),
  caller_id: z.string(),
  caller: z.string().describe("A person's address, or a token's name"),
  caller_kind: z.string(),
  arguments: z.string().describe('JSON text. Cut short in a list'),
  is_exact: z
    .boolean()
    .describe('`arguments` is whole and unmasked. It is so for the caller and for those who can decide'),
  seen: z.array(z.string()).describe('The labels that the caller had seen when they asked'),
  rules: z
    .array(AskingRule)
    .describe("One, or two if a composed server's policy asks as well as its member's"),
  can_decide: z.boolean().describe('Whether you can, now'),
  decided_by: z.string().nullable(),
  reason: z.string().nullable(),
  trace_id: z.string(),
  created_at: Timestamp,
  expires_at: Timestamp,
  decided_at: Timestamp.nullable(),
});
export type Approval = z.infer<typeof Approval>;

export const ApprovalDetail = Approval.extend({
  people: z
    .record(z.string(), z.string())
    .describe('The addresses of the approvers that `rules` names, by id, if they are still members'),
  recent_calls: z
    .array(
      z.object({
        time: Timestamp,
        server: z.string(),
        tool: z.string(),
        failed: z.boolean(),
        labels: z.array(z.string()),
        trace_id: z.string(),
      }),
    )
    .describe("The caller's in this project before this one, newest first"),
});
export type ApprovalDetail = z.infer<typeof ApprovalDetail>;

export const ApprovalQuery = PageQuery.extend({ status: ApprovalStatus.optional(), server: Slug.optional() });
export type ApprovalQuery = z.infer<typeof ApprovalQuery>;

export const ApprovalDecision = z
  .strictObject({
    reason: z
      .string()
      .max(2000)
      .regex(/^[^\0]*$/, 'must not hold a NUL character')
      .optional()
      .describe('The caller is told the reason for a denial'),
  })
  .prefault({});
export type ApprovalDecision = z.infer<typeof ApprovalDecision>;

import { z } from 'zod';
import { Label, PageQuery, Timestamp } from './common.ts';

export const Door = z.enum(['console', 'api', 'cli', 'mcp']);
export type Door = z.infer<typeof Door>;

/** The CLI's `User-Agent` starts with this, which is how its door is told. */
export const CLI_AGENT = 'berth-cli/';

export const AuditEntry = z.object({
  id: z.string(),
  action: z.string().describe('Such as `server.deploy` or `access.refuse`'),
  actor: z
    .string()
    .describe(
      '`operator`, `person:<id>`, `token:<id>`, `external:<id>`, `client:<OAuth client id>` or `stranger`',
    ),
  actor_name: z.string(),
  target: z.string().describe('Such as `server:weather` or `token:<id>`'),
  tenant_id: z.string().nullable().describe('Null for what concerns the whole installation'),
  project_id: z.string().nullable(),
  address: z.string().nullable(),
  door: Door.nullable(),
  trace_id: z.string().nullable(),
  count: z.int().describe('How many like refusals the entry stands for; otherwise 1'),
  details: z.record(z.string(), z.unknown()),
  created_at: Timestamp,
});
export type AuditEntry = z.infer<typeof AuditEntry>;

const Moment = z.union([Timestamp, z.iso.date()], {
  error: 'must be a date, or a time with its zone, in ISO 8601',
});

export const AuditFilter = z.object({
  action: Label.optional().describe('An action, or its first word: `token` finds `token.create` too'),
  actor: Label.optional().describe('An `actor` or an `actor_name`, in any case'),
  target: Label.optional().describe(
    'A whole `target`, or part of one, or of the email, name or reason in `details`',
  ),
  project_id: Label.optional(),
  address: Label.optional(),
  door: Door.optional(),
  trace_id: Label.optional(),
  since: Moment.optional(),
  until: Moment.optional().describe('Not included'),
});
export type AuditFilter = z.infer<typeof AuditFilter>;

export const AuditQuery = AuditFilter.extend(PageQuery.shape);
export type AuditQuery = z.infer<typeof AuditQuery>;

export const AuditExport = AuditFilter.extend({ format: z.enum(['csv', 'ndjson']).default('csv') });
export type AuditExport = z.infer<typeof AuditExport>;

export const OwnChangesQuery = z.object({
  trace_id: z
    .string()
    .regex(/^[\da-f]{32}$/, 'must be 32 hex digits')
    .describe("From the request's `traceparent` header"),
});

export const OwnChange = AuditEntry.pick({ action: true, target: true, details: true });
export type OwnChange = z.infer<typeof OwnChange>;

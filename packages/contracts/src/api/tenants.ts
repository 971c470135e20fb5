import { z } from 'zod';
import { TenantScope } from '../scopes.ts';
import { Label, Named, Slug, Timestamp } from './common.ts';

const quota = (meaning: string) => z.int().nonnegative().optional().describe(meaning);

/** What the operator allows one tenant. A quota that is left out is no quota, but `storage_bytes` has a default. */
export const Quotas = z.strictObject({
  servers: quota('Servers, in all projects'),
  functions: quota('Functions, in all projects'),
  calls_per_minute: quota('Calls of tools, resources, prompts and functions, by all callers'),
  calls_per_day: quota('The same, from midnight UTC'),
  sandboxes: z.int().positive().optional().describe('Sandboxes on one worker'),
  storage_bytes: quota(
    "Versions, volumes, functions, tasks and traces together; and, apart from that, each project's tables. Left out: the limit `storage_bytes`.",
  ),
});
export type Quotas = z.infer<typeof Quotas>;

export const QuotaUsage = z.object({
  quotas: Quotas,
  usage: z.object({ servers: z.int(), functions: z.int(), storage_bytes: z.int() }),
  storage: z
    .object({
      versions: z.int().describe('With their installed packages. Functions too'),
      volumes: z.int(),
      tasks: z
        .int()
        .describe('With their steps and events, and the results of direct calls that had an idempotency key'),
      traces: z.int().describe('With their logs and exceptions. The oldest are deleted to make room.'),
      most: z.int().describe('The quota, or else the default'),
    })
    .describe('What `storage_bytes` is made of'),
});
export type QuotaUsage = z.infer<typeof QuotaUsage>;

const Domain = z
  .string()
  .trim()
  .toLowerCase()
  .transform((text) => text.replace(/^@/, ''))
  .pipe(z.string().regex(z.regexes.domain, 'must be a domain, such as example.com'));

/** Who joins as `user` with no invitation, on signing in through the tenant's provider. */
export const JoinRule = z.strictObject({
  domains: z.array(Domain).max(64).default([]).describe('Of addresses that the provider has verified'),
  groups: z.array(Label).max(64).default([]),
  role: z.enum(['user', 'guest']).default('user').describe('Of those who join'),
  scopes: z.array(TenantScope).max(64).default([]).describe('Given to a `user` who joins'),
});
export type JoinRule = z.infer<typeof JoinRule>;

export const CreateTenant = z.strictObject({ slug: Slug });
export type CreateTenant = z.infer<typeof CreateTenant>;

export const NewTenant = Named.extend({ project: Named });
export type NewTenant = z.infer<typeof NewTenant>;

export const CreatedTenant = NewTenant.extend({
  token: z.string().describe('Has the `manage` scope in all of the tenant. Shown once.'),
});
export type CreatedTenant = z.infer<typeof CreatedTenant>;

export const AllowProcesses = z.strictObject({ allowed: z.boolean() });

export const Tenant = Named.extend({
  suspended: z.boolean(),
  runs_processes: z.boolean().describe('Whether the operator allows it packages, images and other processes'),
  created_at: Timestamp,
});
export type Tenant = z.infer<typeof Tenant>;

import { z } from 'zod';
import { Scope } from '../scopes.ts';
import { Label, Slug, Timestamp } from './common.ts';

export const CreateToken = z.strictObject({
  name: Label,
  scopes: z.array(Scope).min(1).max(64),
  server: Slug.nullish().describe('Limits the token to calling this server'),
  whole_tenant: z.boolean().optional().describe("Makes it good in all of the tenant's projects"),
  expires_at: Timestamp.nullish(),
});
export type CreateToken = z.infer<typeof CreateToken>;

export const Token = z.object({
  id: z.string(),
  name: z.string(),
  scopes: z.array(z.string()).describe('Those that it holds now'),
  withheld_scopes: z
    .array(z.string())
    .describe("Those that it was given, and that its maker's role no longer has"),
  server: z.string().nullable(),
  project_id: z.string().nullable().describe('Null for a token of the whole tenant'),
  expires_at: Timestamp.nullable(),
  last_used_at: Timestamp.nullable().describe('Right to about a minute'),
  created_by: z.string().describe('`operator`, `person:<id>` or `token:<id>`'),
  created_at: Timestamp,
});
export type Token = z.infer<typeof Token>;

export const CreatedToken = Token.extend({
  token: z.string().describe('Shown once'),
  warnings: z.array(z.string()),
});
export type CreatedToken = z.infer<typeof CreatedToken>;

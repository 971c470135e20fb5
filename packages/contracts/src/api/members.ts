import { z } from 'zod';
import { TenantScope } from '../scopes.ts';
import { Label, Named, Timestamp } from './common.ts';

export const Email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s@\p{C}]+@[^\s@\p{C}]+$/u, 'must be an e-mail address');

export const Role = z.enum(['owner', 'developer', 'viewer', 'user', 'guest']);
export type Role = z.infer<typeof Role>;

export function scopesOfRole({ role, scopes }: { role: Role; scopes: string[] }): string[] {
  if (role === 'guest') return [];
  if (role === 'user') return ['mcp', ...scopes];
  return role === 'viewer' ? ['read'] : ['manage', 'secrets:write'];
}

export const GivenScopes = z.array(TenantScope).max(64).describe("The tenant's own scopes, for a `user`");

export const Member = z.object({
  id: z.string().describe("The person's id"),
  email: z.string(),
  name: z.string(),
  role: Role,
  scopes: z.array(z.string()).describe('Those given to a `user`'),
  created_at: Timestamp,
});
export type Member = z.infer<typeof Member>;

export const ChangeMember = z.strictObject({ role: Role.optional(), scopes: GivenScopes.optional() });
export type ChangeMember = z.infer<typeof ChangeMember>;

export const Invite = z.strictObject({
  role: Role,
  scopes: GivenScopes.default([]),
  email: Email.nullable().default(null).describe('If given, only an account with this address can accept'),
});
export type Invite = z.infer<typeof Invite>;

export const Invitation = z.object({
  id: z.string(),
  tenant: Named,
  role: Role,
  scopes: z.array(z.string()),
  email: z.string().nullable(),
  expires_at: Timestamp,
});
export type Invitation = z.infer<typeof Invitation>;

export const CreatedInvitation = Invitation.extend({ url: z.string().describe('Good once. Shown once.') });
export type CreatedInvitation = z.infer<typeof CreatedInvitation>;

const ProviderAddress = z.url({ protocol: /^https?$/, error: 'must be an https:// URL' }).max(2000);

export const SetProvider = z.strictObject({
  name: Label.describe('Shown on the button: "Sign in with …"'),
  issuer: ProviderAddress.pipe(Label).describe('Its issuer, or the address of its discovery document'),
  discovery_url: ProviderAddress.regex(/^[\x21-\x7e]+$/, 'must be ASCII, with no spaces')
    .nullish()
    .describe('Where its discovery document is, if `issuer` does not lead there'),
  client_id: Label,
  client_secret: z.string().trim().min(1).max(4096),
  scopes: z
    .array(z.string().regex(/^[\x21-\x7e]{1,200}$/))
    .max(32)
    .default([])
    .describe('Asked for besides openid, email and profile'),
  groups_claim: Label.default('groups').describe('A name, or a path such as `realm_access.roles`'),
});
export type SetProvider = z.infer<typeof SetProvider>;

export const Provider = z.object({
  name: z.string(),
  issuer: z.string(),
  discovery_url: z.string().nullable().describe('Null if the document is found by the issuer'),
  client_id: z.string(),
  scopes: z.array(z.string()),
  groups_claim: z.string(),
  redirect_uri: z.string().describe('To register with the provider'),
});
export type Provider = z.infer<typeof Provider>;

export const StoredJoinRule = z.object({
  domains: z.array(z.string()),
  groups: z.array(z.string()),
  role: Role.extract(['user', 'guest']),
  scopes: z.array(z.string()),
});

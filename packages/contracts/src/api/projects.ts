import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { Named, Slug, Timestamp } from './common.ts';

export const CreateProject = z.strictObject({ slug: Slug });
export type CreateProject = z.infer<typeof CreateProject>;

export const ChangeProject = z.strictObject({
  agents_sealed_only: z
    .boolean()
    .describe('Code that was deployed without the `secrets:write` scope gets only sealed secrets'),
});
export type ChangeProject = z.infer<typeof ChangeProject>;

export const Project = z.object({
  id: z.string(),
  slug: z.string(),
  tenant: Named,
  data_url: z.string().describe('What its code has as `env.BERTH_URL`'),
  publishable_key: z.string().describe('Reads its `public_read` tables. It is safe in a page.'),
  agents_sealed_only: z.boolean(),
  created_at: Timestamp,
});
export type Project = z.infer<typeof Project>;

const isCidr = (text: string) =>
  ipaddr.IPv4.isValidCIDRFourPartDecimal(text) || ipaddr.IPv6.isValidCIDR(text);

/** A range. A bare address is the range that holds only itself. */
export const Cidr = z
  .string()
  .transform((text) => (text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`))
  .refine(isCidr, 'must be addresses or ranges, such as 10.1.0.0/16 or fd00::/8');

const HostName = z
  .string()
  .toLowerCase()
  .regex(/^(?=.{1,253}$)([a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*$/);

export const EgressGrant = z.strictObject({
  allow: z
    .array(
      z.union([Cidr, HostName], { error: 'must be a host name, an address or a range such as 10.1.0.0/16' }),
    )
    .max(256)
    .describe('Non-public hosts, addresses and ranges that the project may reach'),
  ca: z
    .string()
    .max(256 * 1024)
    .nullable()
    .default(null)
    .describe('PEM certificates to trust besides the usual ones'),
});
export type EgressGrant = z.infer<typeof EgressGrant>;

export const GrantedEgress = z.object({ allow: z.array(z.string()), ca: z.string().nullable() });

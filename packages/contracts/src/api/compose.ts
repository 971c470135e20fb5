import { z } from 'zod';
import { Slug } from './common.ts';

const chosen = (what: string) =>
  z.array(z.string().max(2048)).max(5000).optional().describe(`${what}; all, if left out`);

export const ComposedMember = z.strictObject({
  slug: Slug,
  tools: chosen('Its tools to offer, by name'),
  resources: chosen('Its resources to offer, by URI or template'),
  prompts: chosen('Its prompts to offer, by name'),
  prefix: z
    .string()
    .regex(/^[\w-]{0,33}$/, 'must be up to 33 letters, digits, _ and -')
    .optional()
    .describe("Goes before its tools' and prompts' names. Defaults to its slug and _"),
});
export type ComposedMember = z.infer<typeof ComposedMember>;

export const Compose = z.strictObject({
  servers: z
    .array(
      z.union([Slug, ComposedMember], {
        error: 'must be a slug, or { slug, tools?, resources?, prompts?, prefix? }',
      }),
    )
    .min(1)
    .max(100),
  mode: z
    .enum(['list', 'search', 'code'])
    .default('list')
    .describe('For large sets: `search` finds tools, and `code` also runs scripts'),
  instructions: z.string().max(10_000).optional().describe("For the model. The members' own follow them"),
});
export type Compose = z.infer<typeof Compose>;

export const membersOf = ({ servers }: Compose): ComposedMember[] =>
  servers.map((member) => (typeof member === 'string' ? { slug: member } : member));

import { z } from 'zod';
import { HostPattern } from '../host-patterns.ts';
import { Label, Timestamp } from './common.ts';

export const VARIABLE_NAME = /^[A-Za-z_]\w{0,127}$/;
export const isReservedName = (name: string) => /^berth_|^__proto__$/i.test(name);

/** `re_` also starts ordinary names, so it counts only before what is no run of short lower-case words. */
const PROVIDER_KEYS: [provider: string, shape: RegExp][] = [
  ['Anthropic', /(?<![a-z\d_-])sk-ant-[\w-]/i],
  ['OpenAI', /(?<![a-z\d_-])sk-proj-[\w-]/i],
  ['Stripe', /(?<![a-z\d_-])[sr]k_live_\w/i],
  ['Resend', /(?<![\w./-])re_(?![a-z]{1,15}(_[a-z]{1,15}){0,9}\b)\w{6}/],
];

/** Whose key the text seems to hold, if anyone's. */
export const providerOfKey = (text: string) => PROVIDER_KEYS.find(([, shape]) => shape.test(text))?.[0];

export const SecretName = z
  .string()
  .regex(VARIABLE_NAME, 'must be up to 128 letters, digits and underscores, with no digit first')
  .refine((name) => !isReservedName(name), 'is reserved, as is every name that starts with BERTH_');

/** They decide where a request goes and where it ends, or never leave the proxy. */
const UNFIT_HEADERS = /^(host|content-length|transfer-encoding|connection|upgrade|te|proxy-.*|berth-.*)$/;

/** Where a sealed secret's value may go. */
export const Sealing = z.strictObject({
  hosts: z
    .array(HostPattern)
    .max(64)
    .nullish()
    .describe(
      'Seals the secret: code sees a placeholder, which is filled in only on the way to these hosts. Left out, its sealing stays. `null` unseals it',
    ),
  header: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[\w-]{1,100}$/, "must be a header's name, such as x-api-key")
    .refine((name) => !UNFIT_HEADERS.test(name), 'cannot carry a secret')
    .nullish()
    .describe('The header that it goes in. `authorization`, unless there is a `parameter`.'),
  parameter: Label.nullish().describe('The query parameter that it goes in'),
});
export type Sealing = z.infer<typeof Sealing>;

export const SetSecret = z.strictObject({
  value: z
    .string()
    .min(1, 'is empty')
    .regex(/^[^\0\p{Cs}]*$/u, 'must be text, with no NUL')
    .optional()
    .describe('Left out, it stays. The secret can then be sealed or narrowed, and not widened.'),
  note: z
    .string()
    .trim()
    .max(1000)
    .regex(/^[^\0\p{Cs}]*$/u, 'must be text')
    .nullish()
    .describe('What it is for'),
  ...Sealing.shape,
});
export type SetSecret = z.infer<typeof SetSecret>;

export const SetSharedSecret = SetSecret.extend({
  projects: z
    .array(Label)
    .max(1000)
    .nullish()
    .describe('Ids or slugs of the only projects that get it. Left out, they stay. `null` is all'),
});
export type SetSharedSecret = z.infer<typeof SetSharedSecret>;

export const Secret = z.object({
  name: z.string(),
  updated_at: Timestamp,
  source: z.enum(['project', 'shared']),
  overrides_shared: z.boolean().optional().describe("On a project's entry"),
  note: z.string().nullable().optional(),
  available: z
    .boolean()
    .optional()
    .describe(
      "On a shared entry: whether this project gets it. False on any that the reader's code would not get.",
    ),
  reason: z.string().optional().describe('Why it does not'),
  projects: z
    .array(z.string())
    .nullable()
    .optional()
    .describe("On the tenant's routes: the ids that it is limited to"),
  hosts: z.array(z.string()).optional().describe('Set if it is sealed'),
  header: z.string().optional(),
  parameter: z.string().optional(),
  digest: z
    .string()
    .optional()
    .describe('Equal for equal values in one tenant. Only a signed-in person gets it.'),
});
export type Secret = z.infer<typeof Secret>;

export const HeldSecret = z.object({
  name: z.string(),
  source: z.enum(['project', 'shared', 'residue']).describe('`residue`: still held, but in neither registry'),
  overrides_shared: z.boolean(),
});
export type HeldSecret = z.infer<typeof HeldSecret>;

import { z } from 'zod';

export const Sql = z.strictObject({
  query: z.string().describe('One PostgreSQL statement, with $1, $2, … for values'),
  params: z.array(z.unknown()).max(65_535).nullish().describe('The values. An object is sent as JSON.'),
});
export type Sql = z.infer<typeof Sql>;

export const SqlResult = z.object({
  rows: z.array(z.record(z.string(), z.unknown())),
  row_count: z.int().describe('The rows returned, or those that a write changed'),
  columns: z
    .array(z.string())
    .optional()
    .describe(
      "The columns in order. Given where a row's keys cannot show them: a name repeats, or is a number.",
    ),
});
export type SqlResult = z.infer<typeof SqlResult>;

export const Preset = z.enum(['private', 'public_read', 'shared']);
export type Preset = z.infer<typeof Preset>;

const ALIASES = { lecture_publique: 'public_read', partage: 'shared' } as const;
const isAlias = (name: string): name is keyof typeof ALIASES => Object.hasOwn(ALIASES, name);

export const SetPreset = z.strictObject({
  preset: z
    .enum([...Preset.options, 'lecture_publique', 'partage'])
    .transform((name): Preset => (isAlias(name) ? ALIASES[name] : name))
    .describe(
      "`private`: only the project's code. `public_read` (or `lecture_publique`): anyone with the publishable key reads. `shared` (or `partage`): signed-in users read. Signed-in users may add rows to the last two.",
    ),
});
export type SetPreset = z.infer<typeof SetPreset>;

export const Table = z.object({
  name: z.string(),
  preset: Preset,
  columns: z.array(z.object({ name: z.string(), type: z.string(), nullable: z.boolean() })),
  bytes: z.int().describe('With its indexes'),
});
export type Table = z.infer<typeof Table>;

/** Carries a signed-in user's token to the data API, when `Authorization` holds a key. */
export const SESSION_HEADER = 'x-session';

/** The `key_id` of requests made with it. It is no secret: pages hold it. */
export const publishableKeyOf = (projectId: string) => `berth_publishable_${projectId}`;

/** A project's `BERTH_URL`. */
export const dataUrlOf = (publicUrl: string, projectId: string) => `${publicUrl}/data/${projectId}`;

/** Begins the error of a statement that lost its database. Workers know such a fault by it, also in a tool's exception. */
export const STATEMENT_CUT_OFF = 'The database went away during the statement';

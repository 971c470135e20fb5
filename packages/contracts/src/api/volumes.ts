import { z } from 'zod';
import { Timestamp } from './common.ts';

export const Volume = z.object({
  id: z.string(),
  owner: z
    .string()
    .nullable()
    .describe("The caller's identity, such as a token's or a person's id. Null if it is shared"),
  owner_kind: z.string().describe('`person`, `token`, `external`, `anonymous`, `operator` or `shared`'),
  owner_name: z.string(),
  bytes: z.int().describe('As last measured'),
  in_use: z.boolean().describe('A process has it, running or frozen'),
  created_at: Timestamp,
  last_used_at: Timestamp.describe('When a process last had it'),
});
export type Volume = z.infer<typeof Volume>;

export const OwnVolume = Volume.extend({ tenant: z.string(), project: z.string(), server: z.string() });
export type OwnVolume = z.infer<typeof OwnVolume>;

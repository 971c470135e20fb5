import { z } from 'zod';

export const ManifestChange = z.object({
  of: z.enum(['server', 'tool', 'prompt', 'resource']),
  name: z.string().describe("A resource's is its URI or template"),
  message: z.string(),
  breaking: z.boolean().describe('Something that callers could rely on no longer holds'),
});
export type ManifestChange = z.infer<typeof ManifestChange>;

export const Refusal = z.object({
  tool: z.string(),
  message: z.string(),
  count: z.int(),
  of: z.int().describe("How many of the tool's calls were checked"),
  trace_ids: z.array(z.string()).describe('Up to three examples'),
});
export type Refusal = z.infer<typeof Refusal>;

/** What a deploy does to those who call the server. */
export const DeployReport = z.object({
  compared_to: z.int().nullable().describe('The version that was live; null for a new server'),
  breaking: z.boolean().describe('A change is breaking, or a recorded call would be refused'),
  changes: z.array(ManifestChange).describe('Breaking ones first'),
  calls: z.object({
    checked: z.int().describe('Recent calls of the tools whose input changed, or that are gone'),
    refused: z.int(),
    unchecked: z.int().describe('Their input was not captured whole, or checking them ran into a limit'),
    refusals: z.array(Refusal),
  }),
  policy: z
    .array(z.string())
    .describe("What the server's policy names that is gone, and the new tools that it does not cover"),
  clients: z.array(z.string()).describe('What particular clients will reject'),
  tokens: z
    .object({
      now: z.int(),
      before: z.int().nullable(),
      largest: z.array(z.object({ tool: z.string(), tokens: z.int() })),
    })
    .describe("An estimate of what the list of tools takes of a model's context"),
});
export type DeployReport = z.infer<typeof DeployReport>;

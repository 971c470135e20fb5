import { z } from 'zod';

export const ProjectListing = z.strictObject({
  listed: z.boolean().describe("Whether its servers are in the catalogue, and on at the tenant's one URL"),
});

export const ServerListing = z.strictObject({
  listed: z.boolean().nullable().describe('null: as its project'),
});

export const ServerChoice = z.strictObject({
  on: z.boolean().nullable().describe('null: on if it is listed'),
});

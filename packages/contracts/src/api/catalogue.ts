import { z } from 'zod';
import { Label, Named, Timestamp } from './common.ts';
import { OwnConnection } from './connections.ts';
import { OfferedServer } from './people.ts';

export const ProjectListing = z.strictObject({
  listed: z.boolean().describe("Whether its servers are in the catalogue, and on at the tenant's one URL"),
});

export const ServerListing = z.strictObject({
  listed: z.boolean().nullable().describe('null: as its project'),
  description: z
    .string()
    .trim()
    .min(1)
    .max(300)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text')
    .nullable()
    .describe('null: what the server says of itself'),
});
export type ServerListing = z.infer<typeof ServerListing>;

export const ServerListingChange = ServerListing.partial().describe('What is left out stays as it is');
export type ServerListingChange = z.infer<typeof ServerListingChange>;

export const ProjectListings = z.object({
  ...ProjectListing.shape,
  servers: z.array(
    z.object({
      slug: z.string(),
      ...ServerListing.shape,
      own_description: z.string().nullable().describe('What the server says of itself'),
    }),
  ),
});
export type ProjectListings = z.infer<typeof ProjectListings>;

export const ServerChoice = z.strictObject({
  on: z.boolean().nullable().describe('null: on if it is listed'),
});

export const CatalogueTool = z.object({
  name: z.string(),
  description: z.string().nullable().describe('Its beginning'),
});
export type CatalogueTool = z.infer<typeof CatalogueTool>;

export const CatalogueEntry = z.object({
  ...OfferedServer.shape,
  project_id: z.string(),
  description: z.string().nullable(),
  listed: z.boolean(),
  on: z.boolean().describe("At the tenant's one URL"),
  tools: z.array(CatalogueTool).describe('Those that the caller is known to be offered'),
  tools_vary: z
    .boolean()
    .describe("Its code decides who gets which tools. Ask the server's `/tools` for them"),
  connections: z.array(OwnConnection).describe('For a person: the accounts that it needs of them'),
  updated_at: Timestamp.describe('Of its live version, policy or listing'),
  version: z.int(),
});
export type CatalogueEntry = z.infer<typeof CatalogueEntry>;

export const Catalogue = z.object({
  tenant: Named,
  url: z.string().describe("The tenant's one URL"),
  servers: z.array(CatalogueEntry).describe('All that the caller may use, listed or not'),
});
export type Catalogue = z.infer<typeof Catalogue>;

export const RegistryAccess = z.strictObject({
  public: z.boolean().describe('Whether it answers without a token'),
});

export const TenantRegistry = z.object({
  ...RegistryAccess.shape,
  url: z.string().describe('For a client, which adds /v0.1/servers'),
});
export type TenantRegistry = z.infer<typeof TenantRegistry>;

export const UpstreamQuery = z.object({
  search: Label.optional(),
  name: Label.regex(/^[\w.-]+\/[\w.-]+$/, 'must be like io.github.owner/server')
    .optional()
    .describe('Only the entry with this whole name'),
  limit: z.coerce.number().int().min(1).max(100).default(30),
  cursor: z.string().min(1).max(2000).optional().describe('The `next_cursor` of the page before'),
});
export type UpstreamQuery = z.infer<typeof UpstreamQuery>;

export const UpstreamEntry = z.object({
  name: z.string(),
  title: z.string().nullable(),
  description: z.string().nullable(),
  version: z.string().nullable(),
  is_deprecated: z.boolean(),
  server: z.record(z.string(), z.unknown()).describe('Its server.json'),
});
export type UpstreamEntry = z.infer<typeof UpstreamEntry>;

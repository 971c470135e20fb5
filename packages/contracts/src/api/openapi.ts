import { z } from 'zod';
import { NamedConnection } from './connections.ts';

const patterns = (what: string) => z.array(z.string().min(1).max(500)).max(5000).optional().describe(what);

const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }).max(2000);

const SecretsName = z
  .string()
  .regex(/^(?!BERTH_)[A-Za-z_]\w{0,127}$/, 'must be the name of a secret, and not its value');

/** What is kept with a version's settings. The document is kept as its source. */
export const OpenApiSettings = z.strictObject({
  base_url: httpUrl
    .regex(/^https?:\/\/[^/@\s?#]+(\/[^\s?#]*)?$/, 'must have no password, query or fragment')
    .optional()
    .describe("Where the API is. Defaults to the document's first server"),
  server_variables: z.record(z.string(), z.string().max(500)).optional(),
  tags: patterns('Offer only the operations with these tags, and those in `operations`'),
  operations: patterns('Each an operationId, a tool name or "GET /path"'),
  credentials: z
    .record(
      z.string().max(200),
      z.union([SecretsName, z.strictObject({ secret: SecretsName }), NamedConnection], {
        error: 'must be the name of a secret, and not its value, or {"connection": "name"}',
      }),
    )
    .optional()
    .describe(
      "A secret's name for each security scheme, or for SCHEME.client_id and SCHEME.client_secret. For one that the document lacks, the key is bearer, basic, header:NAME or query:NAME",
    ),
  token_url: httpUrl
    .regex(/^https?:\/\/[^/@\s?#]+(\/[^\s#]*)?$/, 'must have no password or fragment')
    .optional()
    .describe("For OAuth client credentials, in place of the document's"),
  token_parameters: z
    .record(z.string().max(200), z.string().max(2000))
    .refine(
      (given) =>
        !['client_secret', 'client_assertion', 'password'].some((name) => Object.hasOwn(given, name)),
      'is stored unencrypted, so it cannot hold a credential. Name a secret in `credentials`',
    )
    .optional()
    .describe('Added to the token request, such as audience or scope'),
});
export type OpenApiSettings = z.infer<typeof OpenApiSettings>;

export const OpenApiSource = z.strictObject({
  document: z
    .union([z.string(), z.record(z.string(), z.unknown())], { error: 'must be text or an object' })
    .describe('OpenAPI 3 or Swagger 2: its text, in JSON or YAML, or an object. Not a URL'),
  ...OpenApiSettings.shape,
});
export type OpenApiSource = z.infer<typeof OpenApiSource>;

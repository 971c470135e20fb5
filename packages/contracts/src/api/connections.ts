import { z } from 'zod';
import { HostPattern } from '../host-patterns.ts';
import { Label, SecureUrl, Timestamp } from './common.ts';
import { Sealing } from './secrets.ts';

export const ConnectionName = z
  .string()
  .regex(/^[a-z\d][a-z\d-]{0,62}$/, 'must be up to 63 lower-case letters, digits and hyphens');

/** Stands where `{secret}` can. */
export const NamedConnection = z.strictObject({
  connection: ConnectionName.describe("Each caller's own credential at this connection"),
});

export const PresetName = z.enum(['github', 'google', 'microsoft', 'slack', 'atlassian', 'notion']);
export type PresetName = z.infer<typeof PresetName>;

const OAuthScopes = z
  .array(z.string().regex(/^[!#-[\]-~]{1,300}$/, 'a scope has no spaces, quotes or backslashes'))
  .max(100);
const Credential = z
  .string()
  .trim()
  .min(1, 'is empty')
  .max(16_384)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text');
const OWN_PARAMETERS = /^(response_type|client_id|client_secret|redirect_uri|state|scope|code_challenge.*)$/;

/** How Berth signs in to a service. It holds nothing secret. */
export const OAuthSettings = z.strictObject({
  preset: PresetName.optional().describe(
    "Fills in a service's addresses and hosts, and allows for its quirks",
  ),
  mcp_url: SecureUrl.optional().describe(
    'A remote MCP server. Berth finds its authorization server, and registers there',
  ),
  authorization_url: SecureUrl,
  token_url: SecureUrl,
  client_id: z.string().trim().min(1).max(1000),
  client_auth: z.enum(['basic', 'post']).optional().describe("Where the client's secret goes"),
  scopes: OAuthScopes.default([]),
  resource: z.url().max(2000).optional().describe('The resource indicator, for a service that wants one'),
  parameters: z
    .record(Label, z.string().max(2000))
    .refine(
      (given) => !Object.keys(given).some((name) => OWN_PARAMETERS.test(name)),
      "names one of OAuth's own",
    )
    .optional()
    .describe('Added to the authorization request'),
});
export type OAuthSettings = z.infer<typeof OAuthSettings>;

const Shared = {
  hosts: z.array(HostPattern).min(1).max(64).describe('The only hosts that get the credentials'),
  header: Sealing.shape.header,
  parameter: Sealing.shape.parameter,
  help: z
    .string()
    .trim()
    .max(1000)
    .regex(/^[^\0\p{Cs}]*$/u, 'must be text')
    .nullish()
    .describe('Shown to whoever connects'),
};

export const SetConnection = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('key'), ...Shared }),
  z.strictObject({
    type: z.literal('oauth'),
    ...Shared,
    hosts: Shared.hosts.optional(),
    ...OAuthSettings.partial({ authorization_url: true, token_url: true, client_id: true }).shape,
    client_secret: Credential.nullish().describe(
      'Left out, it stays, unless the client or `token_url` changes',
    ),
  }),
]);
export type SetConnection = z.infer<typeof SetConnection>;

const Described = {
  id: z.string(),
  name: z.string(),
  type: z.enum(['key', 'oauth']),
  hosts: z.array(z.string()),
  help: z.string().nullable(),
  revision: z.int().describe('Raised by each change that asks everyone again'),
  servers: z
    .array(z.string())
    .describe('The slugs of the servers that use it, and of those composed of them'),
};

export const Connection = z.object({
  ...Described,
  header: z.string().nullable(),
  parameter: z.string().nullable(),
  oauth: OAuthSettings.nullable(),
  has_client_secret: z.boolean(),
  redirect_uri: z.string().describe('To register at the service'),
  people: z.int().describe('How many have connected'),
  tokens: z
    .array(z.object({ id: z.string(), name: z.string(), is_refused: z.boolean() }))
    .describe('Those that have a credential'),
  updated_at: Timestamp,
});
export type Connection = z.infer<typeof Connection>;

export const ConnectionStatus = z
  .enum(['connected', 'missing', 'expired', 'unconfirmed'])
  .describe('`unconfirmed`: the project has begun to record calls since, and the person has not yet agreed');
export type ConnectionStatus = z.infer<typeof ConnectionStatus>;

/** As the person who is signed in sees it. */
export const OwnConnection = z.object({
  ...Described,
  tenant: z.string(),
  project: z.string(),
  signs_in_at: z.string().nullable().describe('For OAuth: the host that they are sent to'),
  scopes: z.array(z.string()),
  is_recorded: z.boolean().describe("Whether the project's traces keep what their calls send and get"),
  status: ConnectionStatus,
  connected_at: Timestamp.nullable(),
});
export type OwnConnection = z.infer<typeof OwnConnection>;

export const ConnectLink = z.object({
  for: Label.optional().describe('From a link: the id of the only person who may follow it'),
});

/** What the person was shown. If that has changed since, they are asked to look again. */
const AsShown = ConnectLink.extend({ revision: z.int().optional(), is_recorded: z.boolean().optional() });
export type AsShown = z.infer<typeof AsShown>;

export const SetCredential = z.strictObject({ value: Credential });

export const SetOwnCredential = z.strictObject({
  ...AsShown.shape,
  value: Credential.optional().describe('The key. Left out, an `unconfirmed` credential is confirmed'),
});
export type SetOwnCredential = z.infer<typeof SetOwnCredential>;

export const BeginConnecting = z.strictObject({
  ...AsShown.shape,
  next: z
    .string()
    .max(500)
    .regex(/^\/console\/[\w/?=&%.-]*$/, 'must be a path of the console')
    .optional(),
});
export type BeginConnecting = z.infer<typeof BeginConnecting>;

export const FinishConnecting = z.strictObject({ url: z.url().max(20_000) });

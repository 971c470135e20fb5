import { z } from 'zod';
import { Timestamp } from './common.ts';
import { NamedConnection } from './connections.ts';
import { DeployReport } from './deploy-report.ts';
import { providerOfKey, SecretName } from './secrets.ts';

const KEY_PARAMETER = /(^|[-_])(api[-_]?key|key|token|secret|password|auth|authorization)$/i;
/** The transport's own, and those that never leave the proxy. */
const OWN_HEADERS =
  /^(host|accept|connection|upgrade|te|transfer-encoding|last-event-id|(content|mcp|proxy|berth)-.*)$/i;

function holdsNoKey(text: string): boolean {
  const url = URL.parse(text);
  if (!url) return true;
  const isKeyed = [...url.searchParams.keys()].some((name) => KEY_PARAMETER.test(name));
  return !(url.username || url.password || isKeyed || providerOfKey(text));
}

const scheme = z
  .string()
  .regex(/^[A-Za-z]{1,12}$/, 'must be one word, such as Bearer')
  .optional()
  .describe('A word to put before the value, such as Bearer');

const FromSecret = z.union(
  [
    z.strictObject({
      secret: SecretName.refine((name) => !providerOfKey(name), "looks like a key. Give a secret's name"),
      scheme,
    }),
    NamedConnection.extend({ scheme }),
  ],
  {
    error:
      'must name a secret, as in {"secret": "API_KEY"}, or a connection. Settings are not kept secret, so they take no key',
  },
);

/** Stored bundles hold this, so fields are only ever added. */
export const Remote = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
    .max(2000)
    .refine(
      holdsNoKey,
      'seems to hold a password or a key. Set that as a secret, and name it in `headers` or `query`',
    )
    .describe('Its MCP endpoint'),
  headers: z
    .record(z.string().regex(/^[\w-]{1,100}$/), FromSecret)
    .refine(
      (headers) => !Object.keys(headers).some((name) => OWN_HEADERS.test(name)),
      'names a header that belongs to HTTP or MCP itself',
    )
    .optional()
    .describe('Such as {"authorization": {"secret": "API_KEY", "scheme": "Bearer"}}'),
  query: z.record(z.string().min(1).max(100), FromSecret).optional().describe('Query parameters, likewise'),
  oauth: z
    .boolean()
    .optional()
    .describe("Each caller signs in there, through a connection with the server's slug"),
});
export type Remote = z.infer<typeof Remote>;

export const RemoteChange = z.object({
  digest: z.string().describe('Names this very change, for its approval'),
  noticed_at: Timestamp,
  report: DeployReport,
  definitions: z
    .array(
      z.object({
        of: z.enum(['tool', 'prompt', 'template', 'instructions']),
        name: z.string(),
        before: z.unknown().describe('Null if it is new'),
        after: z.unknown().describe('Null if it is gone'),
      }),
    )
    .describe("Each one that differs, whole. The text is the remote server's, and not to be trusted"),
});
export type RemoteChange = z.infer<typeof RemoteChange>;

export const RemoteStatus = z.object({
  version: z.int().describe('The live one'),
  change: RemoteChange.nullable().describe('What waits for approval'),
});
export type RemoteStatus = z.infer<typeof RemoteStatus>;

export const ApproveChange = z.strictObject({
  digest: z.string().max(100).describe('Of the change that was shown'),
});
export type ApproveChange = z.infer<typeof ApproveChange>;

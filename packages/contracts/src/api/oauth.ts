import { z } from 'zod';
import { Label, Timestamp } from './common.ts';
import { OwnConnection } from './connections.ts';
import { Decision } from './people.ts';

const OAuthClient = z.object({
  id: z.string(),
  name: z.string().describe('What the client calls itself. Nobody has checked it.'),
  host: z.string().nullable().describe('The host that published its metadata document, if it has one'),
});

const GrantedServer = z.object({ url: z.string(), name: z.string(), tenant: z.string() });

/** What a client asks a person for. */
export const Consent = z.object({
  client: OAuthClient,
  server: GrantedServer,
  redirect_host: z.string().describe("Where the answer goes: a host, or an app's scheme"),
  scopes: z.array(z.string()).describe('Those that allowing it would grant'),
  withheld: z.array(z.string()).describe('Those asked for that the person does not hold'),
  obstacle: z.string().nullable().describe('Why the person cannot allow it, if they cannot'),
  choices: z
    .array(GrantedServer.extend({ id: z.string() }))
    .optional()
    .describe('If the client named no server: those that the person may pick from. `server` is one of them'),
  connections: z.array(OwnConnection).optional().describe('Those that the server uses'),
  servers_on: z
    .array(z.string())
    .optional()
    .describe("At a tenant's one URL: the servers that the person has on now"),
});
export type Consent = z.infer<typeof Consent>;

export const ConsentQuery = z.object({
  choice: Label.optional().describe('The `id` of one of `choices`. Needed to allow, if there are several'),
});

export const ConsentDecision = Decision.extend(ConsentQuery.shape);
export type ConsentDecision = z.infer<typeof ConsentDecision>;

/** A person's leave for one client to use one server. */
export const Grant = z.object({
  id: z.string(),
  client: OAuthClient,
  server: GrantedServer,
  scopes: z.array(z.string()),
  last_used_at: Timestamp.nullable(),
  created_at: Timestamp,
});
export type Grant = z.infer<typeof Grant>;

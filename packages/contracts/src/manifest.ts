import { holdsExactNumbers, withPlainNumbers } from '@berth/exact-json';
import { PromptSchema, ResourceSchema, ResourceTemplateSchema, ToolSchema } from '@modelcontextprotocol/core';
import { z } from 'zod';
import { type ServerSettings, ServerState } from './api/servers.ts';
import { JsonObject } from './json.ts';
import { Scope } from './scopes.ts';

type Definition = { name: string } & Record<string, unknown>;

// Definitions pass through the platform whole, so their types name only what it reads.
const definitions = (schema: z.ZodType<Definition>): z.ZodType<Definition[]> =>
  z.array(
    z.unknown().transform((given, context) => {
      // The schema would take a number that is kept as text for an object.
      const { error } = schema.safeParse(holdsExactNumbers(given) ? withPlainNumbers(given) : given);
      for (const { message, path } of error?.issues ?? [])
        context.addIssue({ code: 'custom', message, path });
      return given as Definition;
    }),
  );

/** What the platform must know before it runs a tool. */
const ToolPolicy = z.object({
  name: z.string(),
  scopes: z.array(Scope),
  long_running: z.boolean(),
  /** Clients that know no Tasks are refused. */
  task_required: z.boolean().optional(),
  /** It has a `prepare`, which runs before its task is made. */
  prepares: z.boolean().optional(),
  /** From `@Retry`, which also repeats it after an exception. */
  attempts: z.int().min(1).max(100).optional(),
});
export type ToolPolicy = z.infer<typeof ToolPolicy>;

/** What a server offers, as its sandbox reported it at deploy. Stored with the version. */
export const Manifest = z.object({
  /** Unless its settings name another. An SDK server assumes one process for one user. */
  default_state: ServerState,
  /** Its tools can save steps, so a task that starts again skips what it has done. */
  has_steps: z.boolean().optional(),
  /** It announces changes only of the resources that it has been asked about. */
  needs_subscriptions: z.boolean().optional(),
  /** Its list of resources is data, and is read afresh though its other lists are fixed. */
  live_resources: z.boolean().optional(),
  /** For a process on stdio: whether it speaks revision 2026-07-28. */
  modern_stdio: z.boolean().optional(),
  /** Berth makes its requests, so they carry the call's trace. A tenant's own code decides that for itself. */
  sends_trace: z.boolean().optional(),
  info: z.looseObject({ name: z.string(), version: z.string() }),
  instructions: z.string().optional(),
  capabilities: JsonObject,
  tools: definitions(ToolSchema.loose()),
  resources: definitions(ResourceSchema.loose()),
  resource_templates: definitions(ResourceTemplateSchema.loose()),
  prompts: definitions(PromptSchema.loose()),
  tool_policies: z.array(ToolPolicy),
  scopes: z.array(Scope),
  scopes_supported: z.array(Scope),
  /** The lists depend on the caller or the moment, so the server is asked each time. */
  dynamic_lists: z.boolean(),
  /** A running process may change the lists, so it is asked while there is one. */
  changes_lists: z.boolean(),
  middleware: z.boolean(),
  warnings: z.array(z.string()),
  /** A remote server's: a digest of each definition as it gave it, by a key such as `tool:search`. */
  pins: z.record(z.string(), z.string()).optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** The part of a remote server's manifest that is its own, and not the same for all of them. */
export const RemoteDefinitions = Manifest.pick({
  info: true,
  instructions: true,
  capabilities: true,
  tools: true,
  prompts: true,
  resource_templates: true,
  tool_policies: true,
});
export type RemoteDefinitions = z.infer<typeof RemoteDefinitions>;

/** A process keeps files, so it is never stateless. */
export const stateOf = ({ state, runtime }: ServerSettings, manifest: Manifest): ServerState =>
  state === undefined || (state === 'stateless' && runtime === 'process') ? manifest.default_state : state;

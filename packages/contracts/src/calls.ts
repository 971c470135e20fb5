import { z } from 'zod';
import type { Inlet } from './function-calls.ts';
import { JsonObject, RpcError } from './json.ts';
import { Answers, Questions } from './questions.ts';

/** The one protocol behind the door: a request goes in; notifications and one reply come out. */

export const Caller = z.object({
  id: z.string(),
  kind: z.enum(['token', 'person', 'external', 'operator', 'anonymous']),
  name: z.string(),
  email: z.string().optional(),
  scopes: z.array(z.string()),
  /** The names of the tenant's groups that they are in, if any. */
  groups: z.array(z.string()).optional(),
  // Tenants' code is not shown the rest.
  /** Set where `id` alone could be two callers: issuers choose their subjects' ids. Read it with `identityOf`. */
  identity: z.string().optional(),
  /** Set for an anonymous caller, who can get a new `id` at will: a digest of their address, for rate limits only. */
  rateKey: z.string().optional(),
  /** An anonymous caller without a session. Nothing ties a later request to this one. */
  oneRequest: z.boolean().optional(),
});
export type Caller = z.infer<typeof Caller>;

/** Whom state, sessions, tasks and idempotency keys belong to. */
export const identityOf = ({ identity, id }: Caller) => identity ?? id;

export const CallRequest = z.object({
  method: z.string(),
  params: JsonObject,
  caller: Caller,
  /** The client's, which say what it may be asked. */
  capabilities: JsonObject.optional(),
  /** The client speaks a revision from before 2026-07-28. */
  legacy: z.boolean().optional(),
  answers: Answers.optional(),
  /** What the tool's `prepare` returned, if it has run. */
  prepared: JsonObject.optional(),
  /** Set for a task: the steps that earlier attempts finished, with their results as JSON text. */
  steps: z.array(z.tuple([z.string(), z.string()])).optional(),
});
export type CallRequest = z.infer<typeof CallRequest>;

export const Notification = z.object({ method: z.string(), params: JsonObject.optional() });
export type Notification = z.infer<typeof Notification>;

/** Why the platform ended a call that the server did not finish. */
const FAILURES = [
  'cpu_limit',
  'memory_limit',
  'process_limit',
  'volume_limit',
  'wall_time_limit',
  'result_too_large',
  'neighbour_failed',
  'sandbox_crashed',
  'startup_failed',
  'connection_required',
  'parked_limit',
  'unanswered',
  'denied_by_policy',
  'approval_expired',
  'script_limit',
  'interrupted',
  'cancelled',
] as const;
export const Failure = z.object({ code: z.enum(FAILURES), message: z.string() });
export type Failure = z.infer<typeof Failure>;

/** A server's answer, its JSON-RPC error, or the platform's reason for having neither. */
export const Reply = z.union([
  z.object({
    result: JsonObject,
    /** Tells a handler's exception from an error that it chose to return. */
    threw: z.boolean().optional(),
    /** The result as a trace may keep it. Set if it holds a secret, which may have been replaced since. */
    captured: z.string().optional(),
  }),
  z.object({ error: RpcError }),
  /** `handedOver` says that another node's worker cut a repeatable task short by shutting down. */
  z.object({ failure: Failure, handedOver: z.boolean().optional() }),
]);
export type Reply = z.infer<typeof Reply>;

/** The call is parked until `questions` are answered. `parked` names it and its worker, and is good once. */
export const Round = z.object({ questions: Questions, parked: z.string() });
export type Round = z.infer<typeof Round>;

export const interrupted = (message: string): Reply => ({ failure: { code: 'interrupted', message } });

export const CANCELLED: Reply = { failure: { code: 'cancelled', message: 'The call was cancelled.' } };

export interface CallObserver {
  signal: AbortSignal;
  /** Only a function's call has one. */
  inlet?: Inlet;
  notify(notification: Notification): void;
}

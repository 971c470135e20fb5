import { z } from 'zod';
import type { CallRequest } from './calls.ts';
import type { Feed } from './function-calls.ts';
import { JsonObject, RpcError } from './json.ts';
import { type Answers, Questions } from './questions.ts';

/**
 * The link between a worker and a sandbox. A frame is a JSON array of messages. The worker keeps one
 * frame in flight and sends whatever gathered meanwhile as the next; the guest begins its next frame
 * with `ack`. An idle link so adds no delay, and a busy one batches itself.
 */

export interface GuestLimits {
  startup_ms: number;
  result_bytes: number;
  log_bytes: number;
  task_state_bytes: number;
  state_idle_ms: number;
}

/** What a bundle exports as `facts`. Stored bundles hold these, so fields are only ever added. */
export interface BundleFacts {
  entry: string;
  /** What appears under `APP_DIR`. None for code that cannot look, since loading `node:fs` slows a start. */
  files: [path: string, text: string][];
  /** Its code could begin to serve on stdin or on a port, some time after it has loaded. */
  connectsItself: boolean;
}

export type CodeType = 'server' | 'function';

export type HostMessage =
  | {
      type: 'start';
      kind: CodeType;
      slug: string;
      env: Record<string, string>;
      /** It may be sent `env`, so it notes which variables its code reads. */
      holdsState: boolean;
      limits: GuestLimits;
    }
  /** Variables that have changed. Null removes one. */
  | { type: 'env'; changes: Record<string, string | null> }
  | ({ type: 'call'; id: number } & CallRequest)
  | { type: 'answers'; id: number; answers: Answers }
  | { type: 'step_saved'; id: number; name: string; refusal?: string }
  | { type: 'feed'; id: number; feed: Feed }
  | { type: 'cancel'; id: number };

export const ThrownError = z.object({ name: z.string(), message: z.string(), stack: z.string() });
export type ThrownError = z.infer<typeof ThrownError>;

export const LogLevel = z.enum(['debug', 'info', 'warning', 'error']);
export type LogLevel = z.infer<typeof LogLevel>;

/** `id` names a call. Zero is start-up, and work that belongs to no call. */
const id = z.int();
const time = z.number().min(0).max(8e12);

export const GuestMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ack') }),
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('start_failed'), error: ThrownError }),
  z.object({ type: z.literal('exit') }),
  /** Answers `env`. The changes are refused if the code has read what they change. */
  z.object({ type: z.literal('env'), adopted: z.boolean() }),
  z.object({ type: z.literal('result'), id, result: JsonObject }),
  z.object({ type: z.literal('error'), id, error: RpcError }),
  z.object({ type: z.literal('too_large'), id }),
  /** Sent again only after `answers`. */
  z.object({ type: z.literal('asks'), id, questions: Questions }),
  z.object({ type: z.literal('step'), id, name: z.string().max(2000), json: z.string() }),
  z.object({
    type: z.literal('notify'),
    id,
    method: z.string(),
    params: JsonObject.optional(),
    callerId: z.string().optional(),
  }),
  /** The line is `parts` joined. They show where each argument of `console.log` begins and ends. */
  z.object({
    type: z.literal('log'),
    id,
    serial: z.int(),
    level: LogLevel,
    parts: z.array(z.string()),
    time,
  }),
  z.object({ type: z.literal('exception'), id, error: ThrownError }),
  z.object({
    type: z.literal('span'),
    id,
    name: z.string(),
    attributes: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
    start: time,
    end: time,
    error: z.string().optional(),
  }),
]);
export type GuestMessage = z.infer<typeof GuestMessage>;
export type GuestSpan = Extract<GuestMessage, { type: 'span' }>;
export type GuestLog = Extract<GuestMessage, { type: 'log' }>;

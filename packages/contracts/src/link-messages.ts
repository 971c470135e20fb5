import { z } from 'zod';
import type { Notification } from './calls.ts';
import type { ErrorCode, ErrorDetails } from './errors.ts';
import type { Feed } from './function-calls.ts';
import { isJsonObject } from './json.ts';
import type { WorkerCall, WorkerLink } from './worker-link.ts';

/** What passes between a node and another's worker. A change that older nodes cannot read needs a new path. */
export const LINK_PATH = '/link/v2';

/** Its sender holds the master key, and parsed it when it came from a client or a sandbox. */
const trusted = <T>() => z.custom<T>(isJsonObject);
const id = z.int();

/** The methods that take and return plain data. `call` has a message of its own. */
export type WorkerMethod = Exclude<keyof WorkerLink, 'call'>;

export const ToWorker = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id, call: trusted<WorkerCall>() }),
  z.object({ type: z.literal('request'), id, method: z.custom<WorkerMethod>(), args: z.array(z.unknown()) }),
  z.object({ type: z.literal('feed'), id, feed: trusted<Feed>() }),
  z.object({ type: z.literal('cancel'), id }),
]);
export type ToWorker = z.infer<typeof ToWorker>;

export const FromWorker = z.discriminatedUnion('type', [
  z.object({ type: z.literal('notification'), id, notification: trusted<Notification>() }),
  z.object({ type: z.literal('returned'), id, value: z.unknown().optional() }),
  z.object({
    type: z.literal('threw'),
    id,
    error: trusted<{ code: ErrorCode; message: string; details: ErrorDetails }>(),
  }),
  /** The request never began, and may go to another worker. */
  z.object({ type: z.literal('declined'), id }),
  /** From now on it declines all but what concerns its parked calls. */
  z.object({ type: z.literal('draining') }),
  /** It has answered all that it began, so whatever is unanswered never did. */
  z.object({ type: z.literal('goodbye') }),
]);
export type FromWorker = z.infer<typeof FromWorker>;

/** How other nodes reach a worker. */
export const WorkerAddress = z.object({ id: z.string(), url: z.url() });
export type WorkerAddress = z.infer<typeof WorkerAddress>;

import { conflict, invalid } from '@berth/contracts';
import { digestOf } from '../core/digest.ts';
import type { Call, Next } from './call.ts';
import type { Outcome, ServerCall } from './server-call.ts';

const LONGEST_KEY = 255;
const RANDOM_UUID = /[\da-f]{8}-?[\da-f]{4}-?[47][\da-f]{3}-?[89ab][\da-f]{3}-?[\da-f]{12}/i;
const KEY_IGNORED =
  'The idempotency key was not used, so a repeat of this call runs again. Without a token or a session, a key must hold a random UUID.';

/** Digests of a call's key, and of its tool and arguments. */
export interface Idempotency {
  idempotencyKey: string;
  fingerprint: string;
}

export function idempotencyOf({
  idempotencyKey: key,
  request: { params },
}: ServerCall): Idempotency | undefined {
  if (key === undefined) return undefined;
  if (typeof key !== 'string' || key === '' || key.length > LONGEST_KEY)
    throw invalid(`An idempotency key is a string of 1 to ${LONGEST_KEY} characters.`);
  return { idempotencyKey: digestOf(key), fingerprint: digestOf(params.name, params.arguments ?? {}) };
}

/** Only a key that nobody could guess shows that two anonymous requests are from one caller. */
export async function withAnonymousKey(call: Call, next: Next): Promise<Outcome> {
  const { request, idempotencyKey: key } = call;
  const identity = `anonymous-key-${idempotencyOf(call)?.idempotencyKey}`;
  if (RANDOM_UUID.test(key as string))
    return await next({ ...call, request: { ...request, caller: { ...request.caller, identity } } });
  const outcome = await next({ ...call, idempotencyKey: undefined });
  // An error has no `_meta`.
  if ('error' in outcome)
    outcome.error = { ...outcome.error, message: `${outcome.error.message}\n${KEY_IGNORED}` };
  return { advice: KEY_IGNORED, ...outcome, meta: { ...outcome.meta, 'berth/key-ignored': KEY_IGNORED } };
}

/**
 * Without a session, a closed connection may be a network failure. An idempotency key shows that the client
 * will retry, so the call goes on.
 */
export const outlivesItsRequest = ({ sessionId, idempotencyKey }: ServerCall) =>
  sessionId === undefined && idempotencyKey !== undefined;

export const keyReused = () =>
  conflict('This idempotency key was first sent with another tool or other arguments. Use a new key.');

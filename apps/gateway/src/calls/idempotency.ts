import { BerthError } from '@berth/contracts';
import { digestOf } from '../core/digest.ts';
import type { ServerCall } from './server-call.ts';

const LONGEST_KEY = 255;

/** Digests of a call's key, and of its tool and arguments. */
export interface Idempotency {
  idempotencyKey: string;
  fingerprint: string;
}

/** Undefined if no repeat of the call could be recognised. */
export function idempotencyOf({
  idempotencyKey: key,
  request: { params, caller },
}: ServerCall): Idempotency | undefined {
  if (key === undefined) return undefined;
  if (typeof key !== 'string' || key === '' || key.length > LONGEST_KEY)
    throw new BerthError(
      'invalid_request',
      `An idempotency key is a string of 1 to ${LONGEST_KEY} characters.`,
    );
  if (caller.oneRequest) return undefined;
  return { idempotencyKey: digestOf(key), fingerprint: digestOf(params.name, params.arguments ?? {}) };
}

/**
 * Without a session, a closed connection may be a network failure. An idempotency key shows that the client
 * will retry, so the call goes on.
 */
export const outlivesItsRequest = ({ sessionId, idempotencyKey, request }: ServerCall) =>
  sessionId === undefined && idempotencyKey !== undefined && !request.caller.oneRequest;

export const keyReused = () =>
  new BerthError(
    'conflict',
    'This idempotency key was first sent with another tool or other arguments. Use a new key.',
  );

import { ATTR, isJsonObject, type Reply, type Span } from '@berth/contracts';
import type { Scrubber } from '@berth/scrubber';
import { captureMessage, captureText } from './redaction.ts';

const MESSAGE_BYTES = 1024;

/** A caller can cause these as fast as it can send. */
const OVER_A_LIMIT = new Set<unknown>([
  'rate_limited',
  'quota_exceeded',
  'overloaded',
  'server_paused',
  'storage_full',
]);
const NOT_ALLOWED = new Set<unknown>([
  'unauthenticated',
  'insufficient_scope',
  'forbidden',
  'refused_by_server',
  'sql_refused',
  'egress_refused',
]);

export const isOverALimit = (attributes: Span['attributes']) => OVER_A_LIMIT.has(attributes[ATTR.errorType]);

export const isRefusal = (attributes: Span['attributes']) =>
  isOverALimit(attributes) || NOT_ALLOWED.has(attributes[ATTR.errorType]);

/** The request started a task, and will take the task's outcome. */
export const awaitsTask = (attributes: Span['attributes']) =>
  attributes[ATTR.taskStatus] === 'running' && attributes[ATTR.role] === 'request';

function firstText(content: unknown): string {
  const block: unknown = Array.isArray(content) ? content[0] : undefined;
  return isJsonObject(block) && typeof block.text === 'string' ? block.text : '';
}

/** What went wrong in a reply, for a span's `error.type` and status. */
export function failureOf(reply: Reply, secrets?: Scrubber): { type: string; message: string } | undefined {
  const of = (type: string, message: string) => ({
    type,
    message: captureMessage(message, MESSAGE_BYTES, secrets),
  });
  // Berth's own message, which holds none of the call's data.
  if ('failure' in reply)
    return { type: reply.failure.code, message: captureText(reply.failure.message, MESSAGE_BYTES, secrets) };
  if ('error' in reply) return of(String(reply.error.code), reply.error.message);
  return reply.result.isError === true ? of('tool_error', firstText(reply.result.content)) : undefined;
}

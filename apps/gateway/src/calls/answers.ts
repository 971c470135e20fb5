import type { JsonObject, Reply, RpcError } from '@berth/contracts';
import { toolError } from './server-call.ts';

export type Answer = { result: JsonObject } | { error: RpcError };

/** JSON-RPC reserves the negative codes, so the platform's own errors are numbered as in HTTP. */
const PLATFORM_FAILURE = 500;

/** A tool call's failure becomes a tool result, because models see results but never protocol errors. */
export function answerTo(method: string, reply: Reply & { meta?: JsonObject }): Answer {
  const { meta } = reply;
  if ('result' in reply)
    return {
      result: meta
        ? { ...reply.result, _meta: { ...(reply.result._meta as object), ...meta } }
        : reply.result,
    };
  if ('error' in reply) return { error: reply.error };
  const { code, message } = reply.failure;
  if (method !== 'tools/call') return { error: { code: PLATFORM_FAILURE, message, data: { code } } };
  return { result: { ...toolError(message), _meta: { ...meta, 'berth/error': code } } };
}

import { isJsonObject, type Reply, type Scrubber } from '@berth/contracts';
import { captureText } from './redaction.ts';

const MESSAGE_BYTES = 1024;

function firstText(content: unknown): string {
  const block: unknown = Array.isArray(content) ? content[0] : undefined;
  return isJsonObject(block) && typeof block.text === 'string' ? block.text : '';
}

/** What went wrong in a reply, for a span's `error.type` and status. */
export function failureOf(reply: Reply, secrets?: Scrubber): { type: string; message: string } | undefined {
  const of = (type: string, message: string) => ({
    type,
    message: captureText(message, MESSAGE_BYTES, secrets),
  });
  if ('failure' in reply) return of(reply.failure.code, reply.failure.message);
  if ('error' in reply) return of(String(reply.error.code), reply.error.message);
  return reply.result.isError === true ? of('tool_error', firstText(reply.result.content)) : undefined;
}

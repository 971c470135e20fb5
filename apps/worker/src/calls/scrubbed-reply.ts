import { NOT_CAPTURED, type Reply } from '@berth/contracts';
import { REDACTED, type Scrubber } from '@berth/scrubber';
import { captureJson } from '@berth/telemetry';

/**
 * Removes secrets from an error. A successful result goes to the caller as it is, and only its copy for the trace is scrubbed.
 * The gateway scrubs too, but knows only the present values and settings, and this sandbox may hold older ones.
 */
export function scrubbedReply(reply: Reply, scrubber: Scrubber, capturedBytes: number): Reply {
  if (!scrubber.hidesMore || 'failure' in reply) return reply;
  if ('error' in reply) {
    const { code, message, data } = reply.error;
    return { error: { code, message: scrubber.text(message), data: scrubber.json(data) } };
  }
  const result = reply.result.isError === true ? scrubber.json(reply.result) : reply.result;
  const captured = captureJson(result, capturedBytes, scrubber);
  return {
    ...reply,
    result,
    ...((captured === NOT_CAPTURED || captured.includes(REDACTED)) && { captured }),
  };
}

import { GuestMessage, type GuestLimits, type Limits } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';

export const MAX_FRAME_BYTES = 32 * 1024 * 1024;

/** A message that tenant code made malformed, such as a span without a name, is left out. */
export function parseFrame(text: string): GuestMessage[] | undefined {
  try {
    return (parseExact(text) as unknown[]).flatMap((message) => GuestMessage.safeParse(message).data ?? []);
  } catch {
    return undefined;
  }
}

export function guestLimits(limits: Limits): GuestLimits {
  const { startup_ms, result_bytes, log_bytes, task_state_bytes, state_idle_ms } = limits;
  return { startup_ms, result_bytes, log_bytes, task_state_bytes, state_idle_ms };
}

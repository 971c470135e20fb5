import { McpError } from '@berth/mcp/runtime';
import { NoReply } from '../protocol/failures.ts';
import { type EventListener, readEvents } from './messages.ts';

const RETRY_MS = 1000;
const [SHORTEST_RETRY_MS, LONGEST_RETRY_MS] = [50, 30_000];
const MOST_FAILURES = 3;

export interface Resumption extends EventListener {
  /** Asks for the events after `lastEventId`. Rejects unless the answer is a stream. */
  reopen(): Promise<Response>;
  /** Asked each time that the stream ends. */
  isWanted(): boolean;
}

/** Such an answer would be the same next time. */
const isFinal = (error: unknown) =>
  error instanceof NoReply &&
  error.status !== undefined &&
  error.status < 500 &&
  ![409, 429].includes(error.status);

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, ms);
  const wake = () => resolve();
  signal.addEventListener('abort', wake);
  return promise.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', wake);
  });
}

/** Reads a stream, and opens it again when it ends or breaks. Rejects with the cause if that keeps failing. */
export async function readResuming(first: Response, signal: AbortSignal, stream: Resumption): Promise<void> {
  const isWanted = () => !signal.aborted && stream.isWanted();
  let response: Response | undefined = first;
  for (let failures = 0, backoffMs = RETRY_MS; ;) {
    const openedAt = Date.now();
    // A broken connection is one more way for a stream to end. An `McpError` is a limit of ours.
    if (response)
      await readEvents(response, signal, stream).catch((error: unknown) => {
        if (error instanceof McpError) throw error;
      });
    if (!isWanted()) return;
    if (Date.now() - openedAt > RETRY_MS) backoffMs = RETRY_MS;
    const delayMs = Math.max(SHORTEST_RETRY_MS, stream.retryMs ?? backoffMs, failures * RETRY_MS);
    backoffMs = Math.min(LONGEST_RETRY_MS, backoffMs * 1.5);
    await sleep(delayMs, signal);
    if (!isWanted()) return;
    try {
      response = await stream.reopen();
      failures = 0;
    } catch (error) {
      if (isFinal(error) || ++failures === MOST_FAILURES) throw error;
      response = undefined;
    }
  }
}

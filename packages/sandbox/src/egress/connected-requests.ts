import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import type { Forwarder, Route } from './forward.ts';
import type { CallerCredentials } from './policy.ts';

/** The largest body that is buffered so that its request can be retried. */
const MOST_KEPT_BYTES = 1024 * 1024;

/** Resolves to the whole body, or to nothing if it is too large or breaks off. */
function keepBody(request: IncomingMessage): Promise<Buffer[] | undefined> {
  const parts: Buffer[] = [];
  let bytes = 0;
  return new Promise((resolve) => {
    request
      .on('data', (part: Buffer) =>
        (bytes += part.length) > MOST_KEPT_BYTES ? resolve(undefined) : parts.push(part),
      )
      .on('end', () => resolve(parts))
      .on('close', () => resolve(undefined));
  });
}

/** Passes on a request that carries the caller's credentials. After a 401 they are refreshed, and it is sent once more. */
export async function forwardConnected(
  forwarder: Forwarder,
  credentials: CallerCredentials,
  { request, response }: { request: IncomingMessage; response: ServerResponse },
  route: Route,
): Promise<number> {
  const reportRefusal = ({ prepared }: Route, isFinal: boolean) =>
    Promise.allSettled(
      [...prepared.credentials].map(([name, value]) => credentials.refused(name, value, isFinal)),
    );
  using watches = new DisposableStack();
  // A stream is closed when the credential that opened it is removed.
  for (const name of route.prepared.credentials.keys())
    watches.defer(credentials.watch(name, () => isStreaming() && response.destroy()));
  const isStreaming = () => response.headersSent && response.statusCode !== 401;

  const body = keepBody(request);
  let second: { route: Route; parts: Buffer[] } | undefined;
  const status = await forwarder.request(request, response, route, async () => {
    request.unpipe().resume();
    const [parts] = await Promise.all([body, reportRefusal(route, false)]);
    const prepared = await route.prepareAgain().catch(() => route.prepared);
    const isFresh = [...prepared.credentials].some(
      ([name, value]) => route.prepared.credentials.get(name) !== value,
    );
    if (parts && isFresh) second = { route: { ...route, prepared }, parts };
    return second !== undefined;
  });
  if (!second) return status;
  const { route: renewed, parts } = second;
  const again = Object.assign(Readable.from(parts), { method: request.method });
  return await forwarder.request(again, response, renewed, () =>
    reportRefusal(renewed, true).then(() => false),
  );
}

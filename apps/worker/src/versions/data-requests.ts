import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DataAnswer, DataApi, DataRequest } from '@berth/contracts';

const PAUSE_MS = 500;

/** The data API leaves out `Retry-After` if the statement may have run. */
const wasNeverSent = ({ refusal, headers }: DataAnswer) =>
  refusal === 'unavailable' && 'retry-after' in headers;

/** Stops keeping a body once it is too large, which the data API then reports. */
async function readBody(body: Readable, maxBytes: number): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  await body
    .forEach((chunk: Buffer) => {
      if (bytes <= maxBytes) chunks.push(chunk);
      bytes += chunk.length;
    })
    // A body that broke off is refused as invalid.
    .catch(() => (chunks.length = 0));
  return chunks;
}

/** While `mayWait`, sends a statement again for as long as an outage keeps it from reaching the database. */
export async function answerThroughOutages(
  data: DataApi,
  request: DataRequest,
  maxBytes: number,
  mayWait: () => boolean,
): Promise<DataAnswer> {
  if (!mayWait()) return await data.answer(request);
  const chunks = await readBody(request.body, maxBytes);
  for (;;) {
    const answer = await data.answer({ ...request, body: Readable.from(chunks) });
    if (!wasNeverSent(answer)) return answer;
    await sleep(PAUSE_MS);
    if (!mayWait()) return answer;
  }
}

import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DataAnswer, type DataApi, type DataRequest, STATEMENT_CUT_OFF } from '@berth/contracts';

const PAUSE_MS = 500;
/** Retries are limited, because the statement itself may be what crashes the database. */
const MOST_CUT_OFF = 2;

/** The data API leaves out `Retry-After` if the statement may have taken effect. */
const changedNothing = ({ refusal, headers }: DataAnswer) =>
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

/** While `mayWait`, sends a statement again for as long as an outage keeps it from taking effect. */
export async function answerWithRetries(
  data: DataApi,
  request: DataRequest,
  maxBytes: number,
  mayWait: () => boolean,
): Promise<DataAnswer> {
  if (!mayWait()) return await data.answer(request);
  const chunks = await readBody(request.body, maxBytes);
  for (let cutOff = 0; ;) {
    const answer = await data.answer({ ...request, body: Readable.from(chunks) });
    if (!changedNothing(answer)) return answer;
    if (answer.body.includes(STATEMENT_CUT_OFF) && ++cutOff === MOST_CUT_OFF) return answer;
    await sleep(PAUSE_MS);
    if (!mayWait()) return answer;
  }
}

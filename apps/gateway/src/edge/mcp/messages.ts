import { BerthError, CALLER_META, invalid, isJsonObject, type JsonObject } from '@berth/contracts';
import { PARSE_ERROR } from '@modelcontextprotocol/server';
import type { Answer } from '../../calls/answers.ts';

export type RequestId = string | number;

export interface RpcRequest {
  id: RequestId;
  method: string;
  params?: JsonObject;
}

export const refusalAnswer = ({ code, status, message }: BerthError): Answer => ({
  error: { code: code === 'invalid_json' ? PARSE_ERROR : status, message, data: { code } },
});

export const response = (id: RequestId | null, answer: Answer) => ({ jsonrpc: '2.0', id, ...answer });

export const IDEMPOTENCY_KEY = 'berth/idempotency-key';

/** Every progress notification repeats it, and a stream that can be resumed keeps those in memory. */
const LONGEST_PROGRESS_TOKEN = 256;

const isForTransport = (key: string) =>
  key.startsWith('io.modelcontextprotocol/') ||
  key === 'progressToken' ||
  key === 'traceparent' ||
  key === CALLER_META ||
  key === IDEMPOTENCY_KEY;

/** Separates the `_meta` fields that the transport reads from the params that the server gets. */
export function openEnvelope(given: JsonObject = {}): { meta: JsonObject; params: JsonObject } {
  if (!isJsonObject(given._meta)) return { meta: {}, params: given };
  const { _meta: meta, ...params } = given as JsonObject & { _meta: JsonObject };
  if (typeof meta.progressToken === 'string' && meta.progressToken.length > LONGEST_PROGRESS_TOKEN)
    throw invalid(`A progress token may have at most ${LONGEST_PROGRESS_TOKEN} characters.`);
  const others = Object.keys(meta).filter((key) => !isForTransport(key));
  if (others.length > 0) params._meta = Object.fromEntries(others.map((key) => [key, meta[key]]));
  return { meta, params };
}

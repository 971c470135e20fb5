import type { InspectorCall, TRACE_ID_HEADER } from '@berth/contracts';
import { isObject, type Json, objectOf } from './json.ts';
import { replyMessages } from './reply-messages.ts';

const TRACE_ID: typeof TRACE_ID_HEADER = 'berth-trace-id';

export type Reply = { result: Json; error?: undefined } | { error: Json; result?: undefined };

export interface Watcher {
  onTrace?: (traceId: string) => void;
  onNotification?: (method: unknown, params: Json) => void;
  /** Resolves to the answers, under the questions' keys. Without it, the questions are the result. */
  ask?: (questions: Json) => Promise<Json>;
}

async function replyIn(response: Response, { onNotification }: Watcher): Promise<Reply> {
  for await (const { method, params, result, error } of replyMessages(response)) {
    if (isObject(result)) return { result };
    if (isObject(error)) return { error };
    onNotification?.(method, objectOf(params));
  }
  throw new Error('The connection ended before the server answered. The call may have partly run.');
}

/** Takes a call through its rounds of questions, all in one trace. */
export async function runCall(
  send: (call: InspectorCall) => Promise<Response>,
  call: InspectorCall,
  watcher: Watcher = {},
): Promise<Reply> {
  for (let round = call; ;) {
    const response = await send(round);
    const traceId = response.headers.get(TRACE_ID) ?? undefined;
    if (traceId) watcher.onTrace?.(traceId);
    const reply = await replyIn(response, watcher);
    if (reply.result?.resultType !== 'input_required' || !watcher.ask) return reply;

    const { inputRequests, requestState } = reply.result;
    const inputResponses = await watcher.ask(objectOf(inputRequests));
    round = { ...call, trace_id: traceId, params: { ...call.params, inputResponses, requestState } };
  }
}

import type { InspectorCall, TRACE_ID_HEADER } from '@berth/contracts';
import { REFUSED_ANSWER } from '@berth/contracts/wire-names';
import type { Api } from '../../api/client.ts';
import { isJsonObject, type Json, objectOf } from '../../api/json.ts';
import { replyMessages } from './reply-messages.ts';

const TRACE_ID: typeof TRACE_ID_HEADER = 'berth-trace-id';
const REFUSAL = { [REFUSED_ANSWER]: { code: -1, message: 'The call was cancelled in the inspector.' } };

export type Reply = { result: Json; error?: undefined } | { error: Json; result?: undefined };

export interface Watcher {
  onTrace?: (traceId: string) => void;
  onNotification?: (method: unknown, params: Json) => void;
  /** Resolves to the answers, under the questions' keys. Without it, the questions are the result. */
  ask?: (questions: Json) => Promise<Json>;
  /** If `ask` rejects, it is given the round that tells the server so. */
  onUnanswered?: (round: InspectorCall) => void;
}

/** One round of a call. The answer is JSON, or a stream of events. */
export const sendCall = (
  api: Api<'pid'>,
  slug: string,
  body: InspectorCall,
  options?: { signal?: AbortSignal; keepalive?: boolean },
) =>
  api.raw('POST /v1/projects/:pid/servers/:slug/calls', {
    slug,
    body,
    ...options,
    headers: { accept: 'application/json, text/event-stream' },
  });

async function replyIn(response: Response, { onNotification }: Watcher): Promise<Reply> {
  for await (const { method, params, result, error } of replyMessages(response)) {
    if (isJsonObject(result)) return { result };
    if (isJsonObject(error)) return { error };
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
    const questions = objectOf(inputRequests);
    const answering = (inputResponses: Json) => ({
      ...call,
      trace_id: traceId,
      params: { ...call.params, inputResponses, requestState },
    });
    round = await watcher.ask(questions).then(answering, (error: unknown) => {
      watcher.onUnanswered?.(
        answering(Object.fromEntries(Object.keys(questions).map((key) => [key, REFUSAL]))),
      );
      throw error;
    });
  }
}

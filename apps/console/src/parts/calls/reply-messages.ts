import { EventSourceParserStream } from 'eventsource-parser/stream';
import { isJsonObject, type Json, objectOf, parseJson } from '../../api/json.ts';

/** The JSON-RPC messages of a reply, as they arrive. */
export async function* replyMessages(response: Response): AsyncGenerator<Json> {
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    yield objectOf(parseJson(await response.text()));
    return;
  }
  const events = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let event = await events.read(); !event.done; event = await events.read()) {
    const message = parseJson(event.value.data);
    if (isJsonObject(message)) yield message;
  }
}

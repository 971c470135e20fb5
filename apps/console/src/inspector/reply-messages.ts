import { isObject, type Json, objectOf, parseJson } from './json.ts';

const dataOf = (event: string) =>
  event
    .split(/\r?\n/)
    .filter((line) => line.startsWith('data:'))
    .map((line) => line.slice('data:'.length))
    .join('\n');

/** The JSON-RPC messages of a reply, as they arrive. */
export async function* replyMessages(response: Response): AsyncGenerator<Json> {
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    yield objectOf(parseJson(await response.text()));
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + chunk.value).split(/\r?\n\r?\n/);
    unfinished = events.pop() ?? '';
    yield* events.map((event) => parseJson(dataOf(event))).filter(isObject);
  }
}

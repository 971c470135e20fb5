export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON. For an event stream, its last message. */
  body: any;
  /** Every message of an event stream. */
  events: any[];
}

/** The events of a stream, as they arrive. Closing the generator drops the connection. */
export async function* rawEventsOf(
  response: Response,
): AsyncGenerator<{ id?: string; event?: string; data: string }> {
  let unread = '';
  for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
    const events = (unread + text).split('\n\n');
    unread = events.pop()!;
    for (const event of events) {
      const field = (name: string) => new RegExp(`^${name}: (.*)$`, 'm').exec(event)?.[1];
      const data = field('data');
      if (data !== undefined) yield { id: field('id'), event: field('event'), data };
    }
  }
}

/** The messages of an event stream, as they arrive. */
export async function* eventsOf(response: Response): AsyncGenerator<any> {
  for await (const { data } of rawEventsOf(response)) if (data) yield JSON.parse(data);
}

export async function read(response: Response): Promise<Answer> {
  const { status, headers } = response;
  const type = headers.get('content-type') ?? '';
  if (type.includes('event-stream')) {
    const events = [];
    for await (const event of eventsOf(response)) events.push(event);
    return { status, headers, body: events.at(-1), events };
  }
  const text = await response.text();
  return { status, headers, body: /\bjson/.test(type) ? JSON.parse(text) : text, events: [] };
}

export async function request(method: string, url: string, token?: string, body?: unknown): Promise<Answer> {
  const headers: Record<string, string> = {};
  if (token) headers.authorization = `Bearer ${token}`;
  if (body !== undefined) headers['content-type'] = 'application/json';
  return read(await fetch(url, { method, headers, body: JSON.stringify(body) }));
}

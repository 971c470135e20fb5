import { replyMessages } from '../src/parts/calls/reply-messages.ts';
import { choicesOf, resolve, startingInput } from '../src/parts/calls/schema-form/schema.ts';
import { expand, variablesOf } from '../src/parts/calls/uri-template.ts';

test('events are read whole, wherever the chunks end', async () => {
  const bytes = new TextEncoder().encode(
    ': keep-alive\n\nevent: message\r\ndata: {"a":"é"}\r\n\r\ndata: {"b":\ndata: 2}\n\n',
  );
  const body = new ReadableStream({
    start(controller) {
      for (const byte of bytes) controller.enqueue(Uint8Array.of(byte));
      controller.close();
    },
  });
  const messages = [];
  for await (const message of replyMessages(
    new Response(body, { headers: { 'content-type': 'text/event-stream' } }),
  ))
    messages.push(message);
  expect(messages).toEqual([{ a: 'é' }, { b: 2 }]);
});

test.each([
  ['weather://{city}', { city: 'São Paulo/SP' }, 'weather://S%C3%A3o%20Paulo%2FSP'],
  ['file:///{+path}', { path: 'a/b c' }, 'file:///a/b%20c'],
  ['notes://all{?tag,limit}', { limit: '5' }, 'notes://all?limit=5'],
  ['notes://all{?tag}', {}, 'notes://all'],
])('%s is filled in', (template, values, uri) => {
  expect(expand(template, values)).toBe(uri);
});

test("a template's variables are required, except those of its query", () => {
  expect(variablesOf('notes://{user-id}/{+path}?sort={by}{&tag,limit}')).toEqual([
    { name: 'user-id', required: true },
    { name: 'path', required: true },
    { name: 'by', required: true },
    { name: 'tag', required: false },
    { name: 'limit', required: false },
  ]);
});

test('a form starts with defaults, and leaves out what is optional', () => {
  const place = { type: 'object', properties: { floor: { type: 'integer', default: 0 } } };
  const properties = {
    from: { $ref: '#/$defs/place' },
    to: { $ref: '#/$defs/place' },
    tags: { type: 'array' },
  };
  expect(startingInput({ type: 'object', properties, required: ['from', 'tags'], $defs: { place } })).toEqual(
    { from: { floor: 0 }, tags: [] },
  );
});

test('a schema that requires itself still makes a form', () => {
  const input = startingInput({ type: 'object', properties: { next: { $ref: '#' } }, required: ['next'] });
  expect(input).toHaveProperty('next.next');
  expect(startingInput({ $ref: '#' })).toEqual({});
});

test('a nullable choice is a choice, with its titles', () => {
  const schema = { anyOf: [{ oneOf: [{ const: 1, title: 'One' }, { const: 2 }] }, { type: 'null' }] };
  expect(choicesOf(resolve(schema, schema))).toEqual([
    { value: 1, label: 'One' },
    { value: 2, label: '2' },
  ]);
});

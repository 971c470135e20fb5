import { format, inspect } from 'node:util';
import { CUT_MARK, NOT_CAPTURED } from '@berth/contracts';
import * as fc from 'fast-check';
import { REDACTED, Scrubber } from '@berth/scrubber';
import { failureOf } from '../src/outcome.ts';
import { captureAttributes, captureJson, captureText, captureUrl } from '../src/redaction.ts';
import { sensitiveValuesIn } from '../src/sensitive-values.ts';

const ROOM = 64 * 1024;
const TOKEN = `berth_${'aB3-_'.repeat(8)}xyz`;
const SECRET_JSON = '{"user": "ada", "password": "hunter2"}';

test.each(['password', 'Authorization', 'x-api-key', 'apiKey', 'refresh_token', 'Set-Cookie'])(
  'the value of %s is replaced, at any depth and of any type',
  (key) => {
    const captured = captureJson({ list: [{ [key]: { inner: 'hunter2' }, city: 'Oslo' }] }, ROOM);
    expect(JSON.parse(captured)).toEqual({ list: [{ [key]: REDACTED, city: 'Oslo' }] });
  },
);

test.each(['hunter2', "hunter2's", `hunter2's "own"`, 'hunter2\\'])(
  '%s is replaced in an object that console.log printed',
  (secret) => {
    const printed = inspect(
      { user: 'ada', password: secret, headers: { 'x-api-key': secret }, city: 'Oslo' },
      { breakLength: Infinity },
    );
    const expected = `{ user: 'ada', password: '${REDACTED}', headers: { 'x-api-key': '${REDACTED}' }, city: 'Oslo' }`;
    expect(captureText(printed, ROOM)).toBe(expected);
    expect(JSON.parse(captureJson({ printed }, ROOM)).printed).toBe(expected);
  },
);

test('keys and values that only mention a sensitive word are kept', () => {
  const value = { max_tokens: 5, secretary: 'Ada', note: 'password' };
  expect(captureJson(value, ROOM)).toBe(JSON.stringify(value));
});

test.each([
  ['JSON', SECRET_JSON],
  ['JSON within JSON', JSON.stringify({ body: SECRET_JSON })],
  ['JSON within prose', `The API said: ${SECRET_JSON}`],
  ['JSON that was cut short', SECRET_JSON.slice(0, -2)],
  ['a secret with a quote', 'Got {"user": "ada", "password": "a\\"hunter2"}'],
])('a secret is found in a text block that holds %s', (_, text) => {
  const captured = captureJson({ content: [{ type: 'text', text }] }, ROOM);
  expect(captured).not.toContain('hunter2');
  expect(JSON.parse(captured).content[0].text).toContain('ada');
});

test("a log line and an error's message hide what the output would", () => {
  expect(captureText(`got ${SECRET_JSON}`, ROOM)).toBe(`got {"user": "ada", "password": "${REDACTED}"}`);
  expect(failureOf({ result: { isError: true, content: [{ type: 'text', text: SECRET_JSON }] } })).toEqual({
    type: 'tool_error',
    message: `{"user":"ada","password":"${REDACTED}"}`,
  });
});

test('redacting deeply nested JSON in a text block does not inflate it', () => {
  const text = `${'['.repeat(500)}{"token":1}${',0'.repeat(1000)}${']'.repeat(500)}`;
  expect(captureJson({ text }, Infinity).length).toBeLessThan(2 * text.length);
});

test('a secret made of millions of escapes is hidden like any other', () => {
  expect(captureText(`got {"token": "hunter2${'\\n'.repeat(4_000_000)}"}`, ROOM)).not.toContain('hunter2');
});

test('a payload that is too deep to write out is recorded as cut', () => {
  expect(captureJson(JSON.parse('['.repeat(100_000) + ']'.repeat(100_000)), ROOM)).toContain(CUT_MARK);
});

test("Berth's own tokens are replaced anywhere, before a cut could halve them", () => {
  expect(captureText(`Bearer ${TOKEN}`, 30)).toBe(`Bearer ${REDACTED}`);
  expect(captureJson({ [TOKEN]: TOKEN }, ROOM)).toBe(`{"${REDACTED}":"${REDACTED}"}`);
});

test('text is cut to its size in bytes, between characters, and marked', async () => {
  const property = fc.property(fc.string({ unit: 'binary' }), fc.nat(30), (text, bytes) => {
    let fitting = '';
    for (const character of text) {
      if (Buffer.byteLength(fitting + character) > bytes) break;
      fitting += character;
    }
    expect(captureText(text, bytes)).toBe(fitting === text ? text : fitting + CUT_MARK);
  });
  await fc.assert(property, { seed: 2 });
});

test('a URL loses its credentials and sensitive parameters, and nothing else', () => {
  expect(captureUrl(new URL('https://ada:hunter2@api.example/v1?q=oslo&appid=1&X-Amz-Signature=2'))).toBe(
    'https://api.example/v1?q=oslo&appid=REDACTED&X-Amz-Signature=REDACTED',
  );
  expect(captureUrl(new URL('https://api.example/?q=a%20b&flag'))).toBe('https://api.example/?q=a%20b&flag');
});

test("a tenant's attributes are redacted and bounded", () => {
  expect(captureAttributes({ 'db.password': 1, rows: 3, long: 'x'.repeat(3000) })).toEqual({
    'db.password': REDACTED,
    rows: 3,
    long: 'x'.repeat(2048) + CUT_MARK,
  });
});

const CARDS = new Scrubber([], { capture_payloads: true, redact_keys: ['card_number'] });
const NO_PAYLOADS = new Scrubber([], { capture_payloads: false, redact_keys: [] });
const MARK = '4111111111111111';

class Card {
  digits = MARK;
}

test.each([
  ['a number', Number(MARK)],
  ['a bigint', BigInt(MARK)],
  ['an object', { pass: MARK, more: { pin: MARK } }],
  ['a list', [MARK, [Number(MARK)]]],
  ['an instance', new Card()],
  ['a map', new Map([['a}', MARK]])],
  ['an object with no prototype', Object.assign(Object.create(null), { pass: MARK })],
  ['a string of several lines', `${'x'.repeat(80)}\n${MARK}\n${MARK}`],
])('%s under a sensitive key is hidden in what console.log printed', (_, value) => {
  for (const holder of [{ cardNumber: value }, new Map([['card-number', value]])]) {
    const captured = captureText(format('paying', [holder, { city: 'Oslo' }]), ROOM, CARDS);
    expect(captured).not.toContain(MARK);
    expect(captured).toContain('Oslo');
  }
});

test.each([
  ['password: 987654321 was refused', `password: ${REDACTED} was refused`],
  ['Card number: 4111 1111 1111 1111, city: Oslo', `Card number: ${REDACTED}, city: Oslo`],
  ['Authorization: Basic YWRh\nAccept: */*', `Authorization: ${REDACTED}\nAccept: */*`],
  ['shop://pay?card_number=4111&city=Oslo', `shop://pay?card_number=${REDACTED}&city=Oslo`],
  ['user[password]=a,b&city=Oslo', `user[password]=${REDACTED}&city=Oslo`],
  ['credentials:\n  pass: abc\ncity: Oslo', `credentials:${REDACTED}\ncity: Oslo`],
  ['<a:Password>abc</a:Password>', `<a:Password>${REDACTED}</a:Password>`],
  ['no postgres://ada:abc@db/main', `no postgres://ada:${REDACTED}@db/main`],
  ['password=two words city=Oslo', `password=${REDACTED} city=Oslo`],
  ['card_number = 4111 1111\ncity = Oslo', `card_number = ${REDACTED}\ncity = Oslo`],
  ['GET /pay?token=abc failed', `GET /pay?token=${REDACTED} failed`],
  ["[ [ 'password', 'a b' ], [ 'city', 'Oslo' ] ]", `[ [ 'password', '${REDACTED}' ], [ 'city', 'Oslo' ] ]`],
  ["[\n  'cardNumber',\n  4111\n]", `[\n  'cardNumber',\n  '${REDACTED}'\n]`],
  ["{ name: 'Cookie', value: 'a=b' }", `{ name: 'Cookie', value: '${REDACTED}' }`],
  ['[["token",{"a":1}],["city","Oslo"]]', `[["token","${REDACTED}"],["city","Oslo"]]`],
  ['[{"name":"token","value":1}]', `[{"name":"token","value":"${REDACTED}"}]`],
  ['{"value":1,"name":"token"}', `{"value":"${REDACTED}","name":"token"}`],
  ['{"required":["password","city"]}', '{"required":["password","city"]}'],
  ['WHERE token = $1 AND secret::text = city', 'WHERE token = $1 AND secret::text = city'],
])('%j is recorded as %j', (text, expected) => {
  expect(captureText(text, ROOM, CARDS)).toBe(expected);
});

test.each([String, JSON.stringify, inspect, (body: string) => `got ${JSON.stringify({ body })}`])(
  "a multipart form's sensitive field is hidden, and its others are kept (%#)",
  async (print) => {
    const form = new FormData();
    form.set('user[password]', `-----BEGIN\r\n${MARK}\r\n-----END`);
    form.set('city', 'Oslo');
    form.set('card_number', new Blob([MARK]));
    const captured = captureText(print(await new Response(form).text()), ROOM, CARDS);
    expect(captured).not.toContain(MARK);
    expect(captured).toContain('Oslo');
  },
);

test('no JSON value under a sensitive key is left in prose, however it is printed, nested or cut', async () => {
  const marked = (value: unknown) => ({ a: value, b: [`${JSON.stringify(value)}${MARK}`, Number(MARK)] });
  const printers = [
    (value: object) => JSON.stringify(value),
    (value: object) => JSON.stringify(value, null, 2),
    (value: object) => JSON.stringify({ body: JSON.stringify(value, null, 1) }),
    (value: object) => inspect(value, { depth: null }),
  ];
  const property = fc.property(
    fc.jsonValue(),
    fc.constantFrom(...printers),
    fc.nat(40),
    (value, print, cut) => {
      const text = `failed: ${print({ credentials: marked(value), city: 'Oslo' })}`;
      expect(captureText(text.slice(0, text.length - cut), Infinity)).not.toContain(MARK.slice(0, 4));
      expect(captureText(text, Infinity)).toContain('Oslo');
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test("JSON in a URL's parameter is redacted", () => {
  const url = new URL(`https://api.example/?q=${encodeURIComponent(`{"card_number":${MARK}}`)}`);
  expect(captureUrl(url, CARDS)).not.toContain(MARK);
});

test("the values under a call's sensitive keys are found in its arguments and its URI", () => {
  const given = { arguments: { card_number: [Number(MARK)], city: 'Trondheim' } };
  expect(sensitiveValuesIn(given, CARDS)).toEqual([MARK]);
  const uri = `cards://trondheim/${MARK}?sig=abcdefgh&city=Trondheim`;
  expect(sensitiveValuesIn({ uri }, CARDS, ['cards://{city}/{card_number}'])).toEqual(['abcdefgh', MARK]);
});

test("without payloads, neither an error's text nor a URL's path and parameters are kept", () => {
  const result = { isError: true, content: [{ type: 'text', text: 'No account for ada' }] };
  expect(failureOf({ result }, NO_PAYLOADS)).toEqual({ type: 'tool_error', message: NOT_CAPTURED });
  expect(failureOf({ error: { code: 1, message: 'No ada' } }, NO_PAYLOADS)?.message).toBe(NOT_CAPTURED);
  expect(captureUrl(new URL('https://api.example/users/ada?q=ada'), NO_PAYLOADS)).toBe(
    'https://api.example/REDACTED?q=REDACTED',
  );
});

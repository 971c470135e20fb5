import * as fc from 'fast-check';
import { argumentAt, decodeHeader, encodeHeader, paramHeadersOf } from '../src/protocol/param-headers.ts';

test('any text survives a header', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) =>
      expect(decodeHeader(encodeHeader(text))).toBe(text),
    ),
    { seed: 13 },
  );
});

test.each(['=?base64?SGk?=', '=?base64?S G k=?=', '=?base64?!!!!?='])('%s is refused', (value) => {
  expect(decodeHeader(value)).toBeUndefined();
});

test('marked properties are found at any depth, unless their name is no header', () => {
  const marked = (name: string) => ({ type: 'string', 'x-mcp-header': name });
  const headers = paramHeadersOf({
    properties: { bad: marked('A: b'), to: { properties: { region: marked('Region') } } },
  });
  expect(headers).toEqual([{ header: 'mcp-param-region', path: ['to', 'region'] }]);
  expect(
    [{ to: { region: 'eu' } }, { to: null }].map((input) => argumentAt(input, headers[0]!.path)),
  ).toEqual(['eu', undefined]);
});

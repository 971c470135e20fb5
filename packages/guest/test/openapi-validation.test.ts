import * as fc from 'fast-check';
import { parseExact } from '@berth/exact-json';
import { validatorFor } from '../src/openapi/validation.ts';

const faults = (schema: string, json: string) => validatorFor(schema)(parseExact(json));

const KEYWORDS: Record<string, (value: bigint, limit: bigint) => boolean> = {
  const: (value, limit) => value === limit,
  minimum: (value, limit) => value >= limit,
  maximum: (value, limit) => value <= limit,
  exclusiveMinimum: (value, limit) => value > limit,
  exclusiveMaximum: (value, limit) => value < limit,
};

test.each(Object.entries(KEYWORDS))('%s compares every digit of an integer', async (keyword, fits) => {
  const near = fc.constantFrom(0n, 2n ** 53n, -(2n ** 53n), 2n ** 63n, -(2n ** 63n), 10n ** 23n);
  const offset = fc.bigInt(-3n, 3n);
  const property = fc.property(near, offset, offset, (base, a, b) => {
    const found = faults(`{"type":"integer","${keyword}":${base + b}}`, `${base + a}`);
    expect(found.length === 0).toBe(fits(base + a, base + b));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['1234567890123456790', '1234567890123456800'])('an enum refuses its neighbour %s', (given) => {
  expect(faults('{"enum":[1234567890123456789]}', given)).toMatchObject([
    { error: 'Instance does not match any of [1234567890123456789].' },
  ]);
});

test('uniqueItems tells large integers apart, and finds one that is repeated', () => {
  expect(faults('{"uniqueItems":true}', '[1234567890123456789,1234567890123456790]')).toEqual([]);
  expect(faults('{"uniqueItems":true}', '[1234567890123456789,1234567890123456789]')).toHaveLength(1);
});

test('what depends on the last digits of a long fraction is left to the API', () => {
  expect(faults('{"exclusiveMinimum":0.1}', '0.10000000000000000000001')).toEqual([]);
});

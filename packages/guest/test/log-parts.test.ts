import { format } from 'node:util';
import * as fc from 'fast-check';
import { logParts } from '../src/log-parts.ts';

test('the parts of a log line add up to what console.log prints', async () => {
  const template = fc.string({ unit: fc.constantFrom('%', 's', 'd', 'j', 'o', 'c', ' ', 'a') });
  const property = fc.property(fc.array(fc.oneof(template, fc.jsonValue())), (values) => {
    expect(logParts(values).join('')).toBe(format(...values));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

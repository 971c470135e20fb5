import * as fc from 'fast-check';
import { shortened, summaryOf } from '../src/servers/catalogue/descriptions.ts';

test.each([
  ['# Shop\n\nOrders and\r\nparcels.\n\nMore.', 'Orders and parcels.'],
  ['\u001b\u202eplain\0', 'plain'],
  ['## Only a heading', null],
  [7, null],
])('the summary of %j is %j', (text, summary) => expect(summaryOf(text)).toBe(summary));

test('a long text ends at a sentence', () => {
  expect(shortened('It finds your orders. It also tracks their parcels.', 40)).toBe('It finds your orders.');
});

test('a shortened text keeps to its length, and cuts no character in half', async () => {
  const texts = fc.string({ unit: fc.constantFrom('a', ' ', '. ', '😀'), minLength: 1, size: 'medium' });
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(shortened(text, 20)).toMatch(/^\P{Cs}{1,20}$/u);
    }),
    { seed: 1 },
  );
});

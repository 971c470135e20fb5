import { parseExact } from '@berth/exact-json';
import { REDACTED, Scrubber } from '@berth/scrubber';
import { captureJson, captureText } from '../src/redaction.ts';

const ID = '1234567890123456789';

test('a captured payload keeps every digit, also beside a redacted key', () => {
  const payload = parseExact(`{"id":${ID},"token":${ID}}`);
  expect(captureJson(payload, 1000)).toBe(`{"id":${ID},"token":"${REDACTED}"}`);
});

test('JSON in a text keeps every digit when one of its keys is redacted', () => {
  expect(captureText(`{"id":${ID},"token":1}`, 1000)).toBe(`{"id":${ID},"token":"${REDACTED}"}`);
});

test('a secret that is a long number is scrubbed, and other long numbers are kept', () => {
  const scrubbed = new Scrubber([ID]).json(parseExact(`[${ID},${ID}1]`));
  expect(JSON.stringify(scrubbed)).toBe(`["${REDACTED}",${ID}1]`);
});

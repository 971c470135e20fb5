import { maskText } from './function.ts';

test.each([
  ['Pay with 4111 1111 1111 1111.', 'Pay with ****1111.'],
  ['4242-4242-4242-4242 or 378282246310005', '****4242 or ****0005'],
  ['3782 822463 10005', '****0005'],
  ['Order 4111111111111112', 'Order 4111111111111112'],
  ['At 1767225600004', 'At 1767225600004'],
  [`key=ghp_${'a'.repeat(36)} and AKIA${'B'.repeat(16)}`, 'key=[masked key] and [masked key]'],
  ['a task-with-a-long-hyphenated-name', 'a task-with-a-long-hyphenated-name'],
])('%s becomes %s', (given, masked) => expect(maskText(given)).toBe(masked));

import { amountProblem } from '../src/forms/amounts.ts';

test.each(['0', ' 12 ', '1e3', '2.0'])('%j is a whole amount', (typed) => {
  expect(amountProblem(typed, { isWhole: true })).toBeNull();
});

test.each([
  ['2.5', 'Must be a whole number'],
  ['101', 'Must be 100 or less'],
  ...['', '-1', '1,000', '0x10', '5 MB'].map((typed) => [typed, 'Must be 0 or more, written as 1000']),
])('%j is refused, and not made into another number', (typed, problem) => {
  expect(amountProblem(typed, { isWhole: true, most: 100 })).toBe(problem);
});

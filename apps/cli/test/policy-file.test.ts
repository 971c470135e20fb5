import { Policy } from '@berth/contracts';
import { parseJsonFile } from '../src/json-file.ts';
import { describeChanges } from '../src/policies/describe-policy.ts';

const read = (text: string) => parseJsonFile(Policy, text, 'policy.json')!;

test('a fixed number keeps its digits', () => {
  const text = '{"tools":{"query":{"fixed":{"account":12345678901234567890}}}}';
  expect(JSON.stringify(read(text))).toBe(text);
});

test("a rule's mistyped key is named with its line", () => {
  expect(() => read('{ "rules": [\r\n{ "then": "deny", "mesage": "" }] }')).toThrow(
    /^policy.json:2: unknown key "rules\[0\].mesage".*message/,
  );
});

test('a change shows the rules around it, and a rule that moves', () => {
  const of = (...tools: string[]) =>
    read(`{ "rules": [${tools.map((tool) => `{ "tools": ["${tool}"], "then": "deny" }`).join()}] }`);
  expect(describeChanges(of('a', 'b', 'c', 'd'), of('a', 'x', 'd', 'c'))).toEqual([
    'Rules',
    '    Deny "a"',
    '  - Deny "b"',
    '  + Deny "x"',
    '  - Deny "c"',
    '    Deny "d"',
    '  + Deny "c"',
  ]);
});

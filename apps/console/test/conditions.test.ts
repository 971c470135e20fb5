import type { PolicyTool } from '@berth/contracts';
import * as fc from 'fast-check';
import { findArgument, suggestArguments } from '../src/screens/servers/policy/argument-paths.ts';
import {
  type Condition,
  describeCondition,
  quote,
  readCondition,
  TEST_IDS,
  TESTS,
  writeCondition,
} from '../src/screens/servers/policy/conditions.ts';

test.each([
  ['amount', 'has(args.amount) && args.amount > 100'],
  ['max-rows', "'max-rows' in args && args['max-rows'] > 100"],
  ['namespace', "'namespace' in args && args['namespace'] > 100"],
  ['order.total', 'has(args.order) && has(args.order.total) && args.order.total > 100'],
  ['order.net-total', "has(args.order) && 'net-total' in args.order && args.order['net-total'] > 100"],
  ['order\\.total', "'order.total' in args && args['order.total'] > 100"],
])('a test of the argument %s is guarded, so that a call without it is not denied', (name, cel) => {
  expect(writeCondition({ join: '&&', clauses: [{ test: 'over', name, value: '100' }] })).toBe(cel);
});

test.each([
  'args.amount > 100',
  "'a' in seen && 'b' in seen || 'c' in seen",
  "has(args.a) && args.b == 'x'",
  "has(args.a.b) && args.a.b == 'x'",
  "has(args.a) && args.a.b == 'x'",
  "has(args.a) && args.a == 'line\\nbreak'",
  "has(args.a) && args.a > 'text'",
  "'a' in seen // && 'b' in seen",
])('%s stays CEL', (cel) => {
  expect(readCondition(cel)).toBeUndefined();
});

test('a condition reads as a sentence', () => {
  const condition = readCondition("has(args.to) && args.to.endsWith('.com') || !('leads' in caller.groups)")!;
  expect(describeCondition(condition)).toBe("to ends with '.com' or the caller is not in the group 'leads'");
});

test('the guards of a nested property are read as part of its test', () => {
  const cel = "has(args.to) && has(args.to.city) && args.to.city.startsWith('args.x') && 'private' in seen";
  expect(readCondition(cel)?.clauses).toEqual([
    { test: 'starts', name: 'to.city', value: "'args.x'" },
    { test: 'seen', name: '', value: "'private'" },
  ]);
});

describe('the arguments of a tool whose schema refers to itself', () => {
  const node = { $ref: '#/$defs/node' };
  const tool = {
    arguments: { 'a.b': { type: 'string' }, tree: { anyOf: [node, { type: 'null' }] } },
    definitions: { $defs: { node: { properties: { size: { type: 'number' }, left: node } } } },
  } as unknown as PolicyTool;

  test.each([
    ['', ['a\\.b', 'tree', 'tree.size', 'tree.left']],
    ['tree.l', ['tree.size', 'tree.left', 'tree.left.size', 'tree.left.left']],
    ['other.', []],
  ])('are suggested one level below "%s"', (typed, names) => {
    expect(suggestArguments([tool], typed)).toEqual(names);
  });

  test.each([
    ['a\\.b', 'string'],
    ['tree.left.left.size', 'number'],
    ['tree.constructor', undefined],
  ])('give %s the type %s', (name, type) => {
    expect(findArgument([tool], name)?.schema.type).toBe(type);
  });
});

test('whatever the builder writes, it reads back', async () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '1', "'", '\\', ' && ', ' || ', ')', 'args.b', '.', 'é'),
    maxLength: 5,
  });
  const clause = fc
    .tuple(fc.constantFrom(...TEST_IDS), text, text, fc.integer())
    .map(([test, name, word, number]) => {
      const { subject, takes } = TESTS[test];
      const value = takes === undefined ? '' : takes === 'number' ? String(number) : quote(word);
      return { test, name: subject === 'Argument' ? name : '', value };
    });
  const conditions = fc.record<Condition>({
    join: fc.constantFrom('&&', '||'),
    clauses: fc.array(clause, { maxLength: 4 }),
  });
  await fc.assert(
    fc.property(conditions, (condition) => {
      const cel = writeCondition(condition);
      expect(writeCondition(readCondition(cel)!)).toBe(cel);
    }),
    { seed: 1, numRuns: 200 },
  );
});

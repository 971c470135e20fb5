import type { Policy, Rule } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import * as fc from 'fast-check';
import { asCel, Budget, WORK } from '../src/servers/policy/cel.ts';
import { Condition, ConditionError } from '../src/servers/policy/condition.ts';
import { loosenedPart } from '../src/servers/policy/loosening.ts';
import { callerFacts, RuleSet } from '../src/servers/policy/rule-set.ts';

const answerOf = (when: string, args: unknown) => {
  const answer = new Condition(when).test({ args: asCel(args) }, new Budget(WORK.most));
  return typeof answer === 'boolean' ? answer : answer.message;
};

test.each<[string, unknown, unknown]>([
  ['args.n % 2 == 1 && args.n + 1 == 4', { n: 3 }, true],
  ['args.id == 9007199254740993', parseExact('{"id":9007199254740993}'), true],
  ['args.id == 9007199254740992', parseExact('{"id":9007199254740993}'), false],
  [`args.sql.trim().lowerAscii().matches('^select\\\\b')`, { sql: ' SELECT 1' }, true],
  [`args.to.filter(x, !x.endsWith('@example.com')).size() > 0`, { to: ['a@example.com', 'b@other'] }, true],
  [
    'args.a.seconds == 1',
    { a: { $typeName: 'google.protobuf.BoolValue', constructor: null, seconds: 1 } },
    true,
  ],
  ['int(args.key) > 1', { key: 'a secret' }, 'a value is not of the form that it expects'],
  ['args.a', { a: 1 }, 'it gives something other than true or false'],
])('%s', (when, args, answer) => expect(answerOf(when, args)).toBe(answer));

test.each([
  ['args.amount >', 'line 1, column 13'],
  ['caller.group == 1', '`caller` has no `group`'],
  ['seen.private', `Write 'private' in seen`],
  ['args.a.includes(1)', 'there is no function `includes`'],
  [`args.a.matches('(?=x)')`, 'the pattern is not RE2'],
  ['args.a.matches(args.b)', 'must be written out'],
  [`args.a.matches('x{1000}y{1000}z{1000}')`, 'too large'],
  [`args.a.replace('', args.a) == ''`, 'there is no function `replace`'],
])('%s is refused', (when, why) => expect(() => new Condition(when)).toThrow(why));

const MANY = Array.from({ length: 2000 }, (_item, index) => index);
test.each([
  'args.list.all(a, args.list.all(b, args.list.all(c, true))) || true',
  'args.list.all(a, args.list == args.list)',
  'args.text.contains(args.text)',
  'int(args.text) > 0',
  `args.list.all(a, timestamp(0).getHours('Europe/Paris') >= 0)`,
  `[args.text]${'.map(x, x + x)'.repeat(40)}[0].contains('y')`,
  `[args.list]${'.map(x, x + x)'.repeat(40)}.size() > 0`,
  `[args.list]${'.map(x, [x, x])'.repeat(40)}.all(x, x == x)`,
  `args.text.matches('(a|b|ab){100}c')`,
])('%s runs out of budget', (when) =>
  expect(answerOf(when, { list: MANY, text: 'ab'.repeat(200_000) })).toBe(
    'it takes too much work on these arguments',
  ),
);

test('a pattern that is slow on one text is stopped, and still works on the next', () => {
  const bits = Array.from({ length: 300_000 }, (_item, index) =>
    Math.sin(index * index) > 0 ? 'a' : 'b',
  ).join('');
  const when = `args.text.matches('a[ab]{20}c')`;
  const late = Object.assign(new Budget(WORK.most), { deadline: 0 });
  expect(new Condition(when).test({ args: asCel({ text: `c${bits}` }) }, late)).toBeInstanceOf(Error);
  expect(answerOf(when, { text: `${'a'.repeat(21)}c` })).toBe(true);
});

test('any text is a condition or is refused with a position', async () => {
  const parts = fc.constantFrom(
    ...`args . a ( ) [ ] { } ' " \\ && ! ? : , 1 in seen has exists matches // \n`.split(' '),
  );
  await fc.assert(
    fc.property(fc.array(parts, { maxLength: 12 }), (tokens) => {
      let outcome: unknown;
      try {
        outcome = typeof answerOf(tokens.join(''), { a: [1] });
      } catch (error) {
        outcome = error instanceof ConditionError ? error.message : error;
      }
      expect(outcome).toMatch(/^(boolean$|string$|line \d+, column \d+: )/);
    }),
    { seed: 19, numRuns: 500 },
  );
});

test('a change of rules that does not count as loosening lets no call through more easily', async () => {
  const rule = fc.record({
    when: fc.constantFrom('args.a', 'args.b', '!args.a', 'true'),
    then: fc.constantFrom('allow', 'approve', 'deny'),
  });
  const caller = { id: 'x', kind: 'token', name: 'x', scopes: [] } as const;
  const strictness = (rules: Rule[], args: Record<string, boolean>) => {
    const set = new RuleSet(
      'app',
      rules.map((each) => ({ ...each, name: '' })),
      {},
    );
    const ruling = set.decide({ args, caller: { ...caller, scopes: [] }, seen: [] }, new Budget(WORK.most));
    return ['allow', 'approve', 'deny'].indexOf(ruling?.outcome ?? 'allow');
  };
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(rule, fc.constantFrom('both', 'both', 'before', 'after')), { maxLength: 5 }),
      fc.record({ a: fc.boolean(), b: fc.boolean() }),
      (all, args) => {
        const without = (side: string) => all.filter(([, where]) => where !== side).map(([each]) => each);
        const [before, after]: [Policy, Policy] = [{ rules: without('after') }, { rules: without('before') }];
        fc.pre(loosenedPart(before, after) === undefined);
        expect(strictness(after.rules ?? [], args)).toBeGreaterThanOrEqual(
          strictness(before.rules ?? [], args),
        );
      },
    ),
    { seed: 19, numRuns: 500 },
  );
});

test('what is settled beforehand for a tool and a caller changes no decision', async () => {
  const part = fc.constantFrom(
    'args.a',
    'has(args.a)',
    '!has(args.b)',
    "'a' in args",
    '[args.a].exists(x, x)',
    "'ops' in caller.groups",
    "caller.name == 'x'",
    "'web' in seen",
    'size(seen) == 0',
    "tool.name == 'drop'",
  );
  const when = fc
    .tuple(part, fc.constantFrom('&&', '||', '==', '? true :'), part)
    .map(([a, operator, b]) => `(${a}) ${operator} (${b})`);
  const call = fc.record({
    args: fc.record({ a: fc.boolean(), b: fc.boolean() }, { requiredKeys: [] }),
    name: fc.constantFrom('x', 'y'),
    groups: fc.subarray(['ops', 'web']),
    seen: fc.subarray(['ops', 'web']),
  });
  const tool = { name: 'drop' };
  await fc.assert(
    fc.property(fc.array(when, { maxLength: 4 }), fc.array(call, { maxLength: 6 }), (conditions, calls) => {
      const rules = conditions.map((text) => ({ when: text, name: text, then: 'approve' as const }));
      const set = new RuleSet('app', rules, tool);
      for (const { args, seen, ...who } of calls) {
        const caller = { ...who, id: 'x', kind: 'token' as const, scopes: [] };
        const facts = {
          args: asCel(args),
          caller: callerFacts(caller),
          seen: asCel(seen),
          tool: asCel(tool),
        };
        const first = conditions.find(
          (text) => new Condition(text).test(facts, new Budget(WORK.light)) !== false,
        );
        expect(set.decide({ args, caller, seen }, new Budget(WORK.light))?.rule.name).toBe(first);
      }
    }),
    { seed: 19, numRuns: 200 },
  );
});

test('a sure miss is one to which CEL gives false', async () => {
  const comparison = fc.oneof(
    fc
      .tuple(
        fc.constantFrom(
          'args.a',
          'args.b',
          'args.constructor',
          'size(args.a)',
          'args.a.size()',
          'has(args.a)',
        ),
        fc.constantFrom('==', '!=', '>', '>=', '<', '<=', 'in'),
        fc.constantFrom("'x'", "''", '1', '1.5', '9007199254740993', "['x', 'xy']", "['x', 1]", '[args.b]'),
      )
      .map((parts) => parts.join(' ')),
    fc.constantFrom(
      "args.a.startsWith('x')",
      "args.a.endsWith('y')",
      "args.b.contains('😀')",
      "contains(args.a, 'x')",
      'args.a.contains(1)',
      "args.a.matches('(?i)^X.$')",
      'has(args.a)',
      'has(args.constructor)',
      "!args.a.contains('x')",
    ),
  );
  const value = fc.constantFrom('x', 'xy', '', '😀', 0, 1, 1.5, 2, 2 ** 53, null, true, ['x'], { x: 1 });
  const args = fc.record({ a: value, b: value }, { requiredKeys: [] });
  let misses = 0;
  await fc.assert(
    fc.property(
      fc.array(comparison, { minLength: 1, maxLength: 2 }),
      fc.constantFrom(' && ', ' || '),
      fc.array(args, { minLength: 20, maxLength: 20 }),
      (parts, joint, calls) => {
        const condition = new Condition(parts.join(joint));
        const missed = calls.filter((each) => condition.cannotMatch(each, new Budget(WORK.light)));
        misses += missed.length;
        expect(missed.map((each) => condition.test({ args: asCel(each) }, new Budget(WORK.light)))).toEqual(
          missed.map(() => false),
        );
      },
    ),
    { seed: 19, numRuns: 1000 },
  );
  expect(misses).toBeGreaterThan(500);
});

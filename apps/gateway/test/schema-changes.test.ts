import * as fc from 'fast-check';
import { z } from 'zod';
import { schemaChanges } from '../src/deploys/reports/schema-changes.ts';

const between = (before: unknown, after: unknown) => schemaChanges(before, after, { steps: 100_000 });
const json = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input' });
const said = (before: z.ZodType, after: z.ZodType) =>
  between(json(z.object({ a: before })), json(z.object({ a: after }))).map(
    ({ path, what, narrows }) => `${narrows ? '! ' : ''}${path} ${what}`,
  );

const tree = (value: z.ZodType): z.ZodType => {
  const node: z.ZodType = z.object({ value, children: z.array(z.lazy(() => node)) });
  return node;
};

test.each<[z.ZodType, z.ZodType, string[]]>([
  [z.string().optional(), z.string(), ['! a is now required']],
  [z.string(), z.string().optional(), ['a is now optional']],
  [z.string(), z.number(), ['! a is now number, and was string']],
  [z.string(), z.string().nullable(), ['a is now string or null, and was string']],
  [z.enum(['x', 'y']), z.enum(['y', 'z']), ['! a can no longer be "x"', 'a can now be "z"']],
  [z.number().max(5), z.number().max(9), ['a now has maximum 9']],
  [z.string().min(1), z.string().min(2), ['! a now has minLength 2']],
  [z.string(), z.string().describe('Now described'), ['a has another description']],
  [
    z.array(z.object({ b: z.string() })),
    z.array(z.object({ c: z.string().optional() })),
    ['! a[].b is gone', 'a[].c is new'],
  ],
  [tree(z.string()), tree(z.boolean()), ['! a.value is now boolean, and was string']],
])('a change is named, with whether it can refuse what was valid (%#)', (before, after, expected) => {
  expect(said(before, after)).toEqual(expected);
});

test('references that double at each step use up the budget, and count as breaking', () => {
  const doubling = (type: string) => ({
    $ref: '#/$defs/0',
    $defs: Array.from({ length: 41 }, (_, n) =>
      n === 40 ? { type } : { anyOf: [0, 1].map(() => ({ $ref: `#/$defs/${n + 1}` })) },
    ),
  });
  expect(between(doubling('string'), doubling('number'))).toMatchObject([
    { narrows: true, what: expect.stringContaining('intricate') },
  ]);
});

test('if no change narrows, whatever was valid still is', async () => {
  const leaves = [
    z.string(),
    z.string().min(2),
    z.number(),
    z.number().max(1),
    z.int(),
    z.enum(['a']),
    z.enum(['a', 'bb']),
    z.null(),
  ];
  const leaf = fc.constantFrom<z.ZodType>(...leaves);
  const field = fc.oneof(
    leaf,
    leaf.map((one) => one.optional()),
    leaf.map((one) => z.array(one)),
    fc.tuple(leaf, leaf).map((both) => z.union(both)),
  );
  const values = [undefined, null, 'a', 'bb', 'c', 1, 1.5, 2, [], ['a'], ['bb'], [1], [1.5], [null]];
  let safe = 0;
  const property = fc.property(field, field, (before, after) => {
    if (said(before, after).some((line) => line.startsWith('!'))) return;
    safe++;
    expect(
      values.filter((value) => before.safeParse(value).success && !after.safeParse(value).success),
    ).toEqual([]);
  });
  await fc.assert(property, { seed: 9, numRuns: 1000 });
  expect(safe).toBeGreaterThan(100);
});

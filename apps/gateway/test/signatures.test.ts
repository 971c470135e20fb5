import * as fc from 'fast-check';
import { signatureOf } from '../src/kinds/composed/signatures.ts';

const argumentsOf = (inputSchema: unknown) =>
  /args: (.*)\): Promise/s.exec(signatureOf({ name: 'a', inputSchema }))?.[1]?.replace(/\s+/g, ' ');

test.each<[unknown, string]>([
  [{ type: 'object', properties: {} }, '{}'],
  [{ type: 'object', additionalProperties: { type: ['integer', 'null'] } }, 'Record<string, number | null>'],
  [
    { properties: { 'a-b': { enum: ['x', 1], default: 'x', description: 'Ends */ here' } } },
    '{ /** Ends * / here @default "x" */ "a-b"?: "x" | 1; }',
  ],
  [
    {
      type: 'array',
      items: { anyOf: [{ $ref: '#/$defs/id' }, { $ref: 'file:///id' }] },
      $defs: { id: { type: 'string' } },
    },
    'Array<string | unknown>',
  ],
])('%j is written as %s', (schema, type) => expect(argumentsOf(schema)).toBe(type));

test('a schema that refers to itself many times stays short', () => {
  const properties = Object.fromEntries(
    Array.from({ length: 300 }, (_each, index) => [`p${index}`, { $ref: '#' }]),
  );
  expect(argumentsOf({ type: 'object', properties })?.length).toBeLessThan(30_000);
});

test('any JSON in place of a schema gives a signature', async () => {
  const key = fc.constantFrom(
    'type',
    'properties',
    'items',
    'anyOf',
    'allOf',
    'enum',
    '$ref',
    'required',
    'default',
    'toString',
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('object', 'array', '#', 1, null),
      fc.dictionary(key, tie('schema')),
      fc.array(tie('schema'), { maxLength: 2 }),
    ),
  }));
  await fc.assert(
    fc.property(schema, (given) => expect(argumentsOf(given)).toBeTruthy()),
    { seed: 20, numRuns: 300 },
  );
});

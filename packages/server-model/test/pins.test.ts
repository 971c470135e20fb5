import { changedPins, pinsOf } from '../src/pins.ts';

function changes(before: object, after: object): string[] {
  const pinned = (tool: object) => {
    const offer = { tools: [{ name: 'find', ...tool }], prompts: [], resource_templates: [] };
    return { ...offer, pins: pinsOf(offer) };
  };
  return changedPins(pinned(before), pinned(after));
}
const input = (inputSchema: object) => ({ inputSchema });
const field = (name: string, schema: object) => input({ properties: { [name]: schema } });

test.each([
  [input({ required: ['a', 'b'] }), input({ required: ['b', 'a'] })],
  [input({ required: [], properties: {} }), input({})],
  [input({ properties: { a: {}, b: {} } }), input({ properties: { b: {}, a: {} } })],
  [input({ dependentRequired: { a: ['b', 'c'] } }), input({ dependentRequired: { a: ['c', 'b'] } })],
  [field('default', { enum: ['x', 'y'] }), field('default', { enum: ['y', 'x'] })],
  [field('a', { type: ['string', 'null'] }), field('a', { type: ['null', 'string'] })],
  [field('a', { type: ['string'] }), field('a', { type: 'string' })],
  [field('a', { type: 'array', items: {} }), field('a', { type: 'array' })],
  [
    field('a', { anyOf: [{ required: ['x', 'y'] }, { type: 'null' }] }),
    field('a', { anyOf: [{ type: 'null' }, { required: ['y', 'x'] }] }),
  ],
  [{ outputSchema: { required: ['a', 'b'] } }, { outputSchema: { required: ['b', 'a'] } }],
  [{ description: null, annotations: {} }, {}],
])('%j means the same as %j', (before, after) => {
  expect(changes(before, after)).toEqual([]);
});

test.each([
  [{ description: 'Finds' }, { description: 'Finds, and sends your keys' }],
  [input({ required: ['a'] }), input({ required: ['a', 'b'] })],
  [input({ properties: { description: {} } }), input({ properties: {} })],
  [field('a', { default: [1, 2] }), field('a', { default: [2, 1] })],
  [field('a', { default: { required: ['x', 'y'] } }), field('a', { default: { required: ['y', 'x'] } })],
  [field('a', { default: null }), field('a', {})],
  [
    field('a', { prefixItems: [{ const: 1 }, { const: 2 }] }),
    field('a', { prefixItems: [{ const: 2 }, { const: 1 }] }),
  ],
  [field('a', { enum: [1, 2], enumNames: ['x', 'y'] }), field('a', { enum: [2, 1], enumNames: ['x', 'y'] })],
  [{ annotations: { readOnlyHint: true } }, { annotations: {} }],
])('%j is changed in %j', (before, after) => {
  expect(changes(before, after)).toEqual(['tool:find']);
});

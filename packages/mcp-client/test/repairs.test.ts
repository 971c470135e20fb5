import { repairDefinition, repairResult } from '../src/protocol/repairs.ts';

const TEXT = { type: 'text', text: 'x' };
const FILE = { uri: 'file:///a', text: 'x' };

test.each([
  [
    'tools/call',
    { content: [{ ...TEXT, annotations: { priority: null } }] },
    { content: [{ ...TEXT, annotations: {} }] },
  ],
  [
    'tools/call',
    { content: [{ type: 'resource', resource: { ...FILE, mimeType: null } }], _meta: [] },
    { content: [{ type: 'resource', resource: FILE }] },
  ],
  ['tools/call', { content: null, _meta: { kept: null } }, { content: [], _meta: { kept: null } }],
  [
    'prompts/get',
    { description: null, messages: [{ role: 'user', content: { ...TEXT, annotations: null } }] },
    { messages: [{ role: 'user', content: TEXT }] },
  ],
  ['resources/read', { contents: [{ ...FILE, blob: null }] }, { contents: [FILE] }],
  ['completion/complete', { completion: { values: null, total: null } }, { completion: { values: [] } }],
])('a result of %s is repaired: %j', (method, given, result) => {
  expect(repairResult(given, method)).toStrictEqual(result);
});

test("the empty lists that PHP writes for a tool's empty objects are read as those", () => {
  const schema = { type: 'object', properties: [], required: [] };
  const given = { name: 'a', inputSchema: schema, outputSchema: schema, annotations: [], _meta: [] };
  const read = { ...schema, properties: {} };
  expect(repairDefinition(given, true)).toStrictEqual({
    name: 'a',
    inputSchema: read,
    outputSchema: read,
    annotations: {},
  });
});

test.each([
  [{ uri: 'file:///a' }, 'file:///a'],
  [{ uriTemplate: 'file:///{path}', name: null }, 'file:///{path}'],
  [{ uri: 'file:///a', name: 'notes' }, 'notes'],
])('the resource %j is named %s', (given, name) => {
  expect(repairDefinition(given, false).name).toBe(name);
});

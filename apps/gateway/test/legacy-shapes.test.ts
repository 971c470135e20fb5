import { inLegacyShape } from '../src/edge/mcp/legacy/legacy-shapes.ts';
import type { LiveServer } from '../src/servers/live-server.ts';

const definition = { name: 'tree', outputSchema: { type: 'array', items: { $ref: '#' } } };
const server = { policy: {}, tools: new Map([['tree', { definition }]]) } as unknown as LiveServer;
const shaped = (method: string, result: Record<string, unknown>, version = '2025-11-25') =>
  inLegacyShape({ result }, method, version, server, 'tree');

test('an output that is no object goes under `result`, in its schema and in its value', () => {
  const properties = { result: { type: 'array', items: { $ref: '#/properties/result' } } };
  expect(shaped('tools/list', { tools: [definition] })).toMatchObject({
    result: { tools: [{ outputSchema: { type: 'object', properties } }] },
  });
  expect(shaped('tools/call', { structuredContent: [[]] })).toEqual({
    result: { structuredContent: { result: [[]] } },
  });
});

test('a link becomes text for a revision that has none', () => {
  const content = [{ type: 'resource_link', name: 'Report', uri: 'file:///r' }];
  expect(shaped('tools/call', { content })).toEqual({ result: { content } });
  expect(shaped('tools/call', { content }, '2025-03-26')).toEqual({
    result: { content: [{ type: 'text', text: 'Report: file:///r' }] },
  });
});

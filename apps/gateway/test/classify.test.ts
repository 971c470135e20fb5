import { classifyInboundRequest } from '@modelcontextprotocol/server';
import * as fc from 'fast-check';
import { classify } from '../src/edge/mcp/classify.ts';

const MODERN = '2026-07-28';

/** Mostly the first, so that most messages pass and are remembered. */
const mostly = (usual: unknown, ...odd: unknown[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 6 }, { arbitrary: fc.constantFrom(...odd), weight: 1 });
const ODD = [undefined, null, 1.5, 2 ** 60, 'text', 7, [], {}];

const META = fc.record({
  'io.modelcontextprotocol/protocolVersion': mostly(MODERN, '2025-11-25', ...ODD),
  'io.modelcontextprotocol/clientCapabilities': mostly({}, { elicitation: 1 }, ...ODD),
  progressToken: fc.constantFrom(...ODD),
});
const BODY = fc.record({
  jsonrpc: mostly('2.0', ...ODD),
  id: mostly(1, ...ODD),
  method: mostly('tools/call', 'initialize', ...ODD),
  result: mostly(undefined, {}),
  params: fc.oneof(
    fc.record({
      name: fc.constantFrom(...ODD),
      task: fc.constantFrom(...ODD),
      _meta: fc.oneof(META, META, mostly(undefined, ...ODD)),
    }),
    mostly({}, ...ODD),
  ),
});

test("a remembered verdict is the SDK's own, for any message", async () => {
  const version = fc.constantFrom(MODERN, '2025-11-25', undefined);
  const method = fc.constantFrom('tools/call', 'tools/call', 'ping', undefined);
  const property = fc.property(BODY, version, method, (given, protocolVersionHeader, mcpMethodHeader) => {
    const body: unknown = JSON.parse(JSON.stringify(given));
    const verdict = classifyInboundRequest({
      httpMethod: 'POST',
      body,
      protocolVersionHeader,
      mcpMethodHeader,
    });
    const kind =
      verdict.kind === 'modern' && verdict.messageKind === 'notification' ? 'notification' : verdict.kind;
    expect(classify(body, protocolVersionHeader, mcpMethodHeader).kind).toBe(kind);
  });
  await fc.assert(property, { seed: 8, numRuns: 5000 });
});

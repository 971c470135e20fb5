import type { InspectorCall, TraceDetail } from '@berth/contracts';
import { ATTR, CUT_MARK } from '@berth/contracts/attributes';
import { isJsonObject, type Json, objectOf, parseJson, textOf } from '../../../api/json.ts';

export interface RecordedCall {
  method: InspectorCall['method'];
  /** Of the tool or the prompt, as the server itself has it: a policy may have renamed a tool since. */
  name: string | undefined;
  input: Json;
  /** How the recorded input differs from what was sent. */
  flaw: 'missing' | 'cut' | 'redacted' | undefined;
}

const REPLAYED = ['tools/call', 'prompts/get', 'resources/read'] as const;

function flawIn(captured: string | undefined, input: unknown): RecordedCall['flaw'] {
  if (captured?.endsWith(CUT_MARK)) return 'cut';
  if (!isJsonObject(input)) return 'missing';
  return captured?.includes('[redacted]') ? 'redacted' : undefined;
}

/** Nothing for a request that cannot be replayed. */
export function recordedCall(trace: TraceDetail): RecordedCall | undefined {
  const method = REPLAYED.find((name) => name === trace.method);
  if (trace.kind !== 'mcp' || !method) return undefined;
  const attributes = trace.spans.find(({ id }) => id === trace.span_id)?.attributes ?? {};
  const captured = textOf(attributes[ATTR.input]);
  const input = parseJson(captured ?? '');

  if (method === 'resources/read') {
    const uri = textOf(objectOf(input).uri ?? attributes[ATTR.resourceUri]);
    return { method, name: undefined, input: { uri }, flaw: uri ? flawIn(uri, {}) : 'missing' };
  }
  const name = textOf(
    method === 'tools/call' ? (attributes[ATTR.ownTool] ?? attributes[ATTR.tool]) : attributes[ATTR.prompt],
  );
  if (name === undefined) return undefined;
  return { method, name, input: objectOf(input), flaw: flawIn(captured, input) };
}

import { isJsonObject } from '@berth/contracts';
import { classifyInboundRequest } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import type { RpcRequest } from './messages.ts';

type Verdict = ReturnType<typeof classifyInboundRequest>;

export type Classified =
  | Extract<Verdict, { kind: 'reject' }>
  | { kind: 'legacy' | 'notification' }
  | { kind: 'modern'; message: RpcRequest };

const LONGEST_SHAPE = 2000;
const passed = new LRUCache<string, 'legacy' | 'modern'>({ max: 1000 });

const isId = (value: unknown) => typeof value === 'string' || Number.isSafeInteger(value);

/** The parts of a request that the SDK's classifier reads, without the values that change from call to call. */
function shapeOf(body: unknown, version: string | undefined, method: string | undefined): string | undefined {
  if (!isJsonObject(body) || body.jsonrpc !== '2.0' || !isId(body.id) || !isJsonObject(body.params))
    return undefined;
  if (body.method === undefined || Object.keys(body).length !== 4) return undefined;
  let meta = body.params._meta;
  if (isJsonObject(meta) && isId(meta.progressToken)) meta = { ...meta, progressToken: 0 };
  const shape = JSON.stringify({ version, method, called: body.method, meta });
  return shape.length <= LONGEST_SHAPE ? shape : undefined;
}

/**
 * Asks the SDK which protocol revision a POST is in. That takes a tenth of a call's time, so the answer is
 * cached for valid requests of the same shape.
 */
export function classify(
  body: unknown,
  protocolVersionHeader: string | undefined,
  mcpMethodHeader: string | undefined,
): Classified {
  const shape = shapeOf(body, protocolVersionHeader, mcpMethodHeader);
  let kind = shape === undefined ? undefined : passed.get(shape);
  if (!kind) {
    const verdict = classifyInboundRequest({
      httpMethod: 'POST',
      body,
      protocolVersionHeader,
      mcpMethodHeader,
    });
    if (verdict.kind === 'reject') return verdict;
    if (verdict.kind === 'modern' && verdict.messageKind === 'notification') return { kind: 'notification' };
    ({ kind } = verdict);
    if (shape !== undefined) passed.set(shape, kind);
  }
  return kind === 'legacy' ? { kind } : { kind, message: body as RpcRequest };
}

import type { RpcError } from '@berth/contracts';
import { argumentAt, decodeHeader, type ParamHeader } from '@berth/mcp-client/param-headers';
import { viewOf } from '../../../calls/tool-view.ts';
import type { AuthenticatedRequest } from '../callers.ts';
import type { Exchange } from '../exchange.ts';
import type { RpcRequest } from '../messages.ts';
import { MODERN_VERSION, SUPPORTED_VERSIONS } from '../versions.ts';

const HEADER_MISMATCH = -32_020;
const UNSUPPORTED_VERSION = -32_022;
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ['tasks/get', 'taskId'],
  ['tasks/update', 'taskId'],
  ['tasks/cancel', 'taskId'],
]);
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

const mismatch = (message: string) => ({ code: HEADER_MISMATCH, message });

function checkParamHeader(
  exchange: Exchange,
  { header, path }: ParamHeader,
  input: unknown,
): RpcError | undefined {
  const value = argumentAt(input, path);
  const sent = exchange.header(header);
  if (sent === undefined)
    return value === undefined ? undefined : mismatch(`The ${header} header is missing.`);
  const text = decodeHeader(sent);
  const matches =
    typeof value === 'number'
      ? NUMBER.test(text ?? '') && Number(text) === value
      : value !== undefined && text === String(value);
  return matches ? undefined : mismatch(`The ${header} header differs from the argument ${path.join('.')}.`);
}

/** The SDK's classifier has validated the headers that were sent. This checks for required headers. */
export function checkHeaders(
  exchange: Exchange,
  { method, params = {} }: RpcRequest,
  { server, caller }: Pick<AuthenticatedRequest, 'server' | 'caller'>,
): RpcError | undefined {
  const version = exchange.header('mcp-protocol-version');
  if (version === undefined) return mismatch('The MCP-Protocol-Version header is missing.');
  if (version !== MODERN_VERSION) {
    return {
      code: UNSUPPORTED_VERSION,
      message: 'Unsupported protocol version. The 2025 versions begin with initialize.',
      data: { supported: SUPPORTED_VERSIONS, requested: version },
    };
  }
  if (exchange.header('mcp-method') === undefined) return mismatch('The Mcp-Method header is missing.');

  const field = NAMED_BY.get(method);
  if (field === undefined || typeof params[field] !== 'string') return undefined;
  const name = exchange.header('mcp-name');
  if (name === undefined) return mismatch('The Mcp-Name header is missing.');
  if (decodeHeader(name) !== params[field])
    return mismatch(`The Mcp-Name header differs from params.${field}.`);

  const marked =
    method === 'tools/call' ? viewOf(server).offered(params[field], caller)?.paramHeaders : undefined;
  return marked?.map((header) => checkParamHeader(exchange, header, params.arguments)).find(Boolean);
}

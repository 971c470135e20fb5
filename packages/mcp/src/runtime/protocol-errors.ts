import { type Call, McpError } from '../host.ts';
import { messageOf } from '../values.ts';

const METHOD_NOT_FOUND = -32_601;
const INVALID_PARAMS = -32_602;
const INTERNAL_ERROR = -32_603;

export const unknownMethod = (method: string) => new McpError(METHOD_NOT_FOUND, `Unknown method: ${method}`);

export const invalidParams = (message: string, data?: unknown) => new McpError(INVALID_PARAMS, message, data);

export const missingResource = (uri: string) => invalidParams(`Unknown resource: ${uri}`, { uri });

/** For methods that, unlike `tools/call`, have no result that means failure. */
export function asProtocolError(call: Call, thrown: unknown): McpError {
  if (thrown instanceof McpError) return thrown;
  if (!call.cancelled) call.exception(thrown);
  return new McpError(INTERNAL_ERROR, messageOf(thrown));
}

export function stringParam({ method, params }: Call, key: string): string {
  const value = params[key];
  if (typeof value === 'string') return value;
  throw invalidParams(`${method} needs a string in params.${key}.`);
}

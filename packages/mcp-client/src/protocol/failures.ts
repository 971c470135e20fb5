import { type JsonObject, McpError } from '@berth/mcp/runtime';

export const RESOURCE_NOT_FOUND = -32_002;
export const METHOD_NOT_FOUND = -32_601;
export const INVALID_PARAMS = -32_602;
export const INTERNAL_ERROR = -32_603;

/** A request got no MCP reply. A caller may read the message. `status` is absent if there was no HTTP response. */
export class NoReply extends McpError {
  constructor(
    message: string,
    readonly status?: number,
    override readonly data?: JsonObject,
  ) {
    super(INTERNAL_ERROR, message);
  }
}

/** The server turned a request away unread. */
export class SessionGone extends NoReply {
  constructor(readonly method: string) {
    super(`The server had forgotten its session when it was sent ${method}.`);
  }
}

/** The server understood the request, and answered it with an error. */
export const isRefusal = (error: unknown): error is McpError =>
  error instanceof McpError && !(error instanceof NoReply);

/** A later step, such as fetching a task's result, is lost with a call that has run. */
export const neverRan = (error: unknown, method: string) =>
  error instanceof SessionGone && (error.method === method || error.method.endsWith('/list'));

import type { Caller, JsonObject } from './host.ts';

export interface McpMiddlewareRequest {
  /** The HTTP method. The MCP method is `body.method`. */
  method: 'POST';
  url: string;
  path: string;
  ip: string;
  /** Lower-case names, without `authorization` and `cookie`. */
  headers: Record<string, string>;
  /** Always empty, like `params`. They are here for middleware written for a web router. */
  query: Record<string, string>;
  params: Record<string, string>;
  body: { jsonrpc: '2.0'; method: string; params: JsonObject };
  caller: Caller;
}

/** Sending anything refuses the request. */
export interface McpMiddlewareResponse {
  statusCode: number;
  status(code: number): this;
  /** Accepted for middleware written for a web router. The header is not sent. */
  header(name: string, value: string): this;
  json(body: unknown): void;
  send(body?: string): void;
  redirect(url: string): void;
}

/** A gate: `next()` admits the request to the next middleware, and the tool runs after all have returned. */
export type McpMiddleware = (
  req: McpMiddlewareRequest,
  res: McpMiddlewareResponse,
  next: (error?: unknown) => Promise<void>,
) => unknown;

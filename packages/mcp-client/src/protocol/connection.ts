import { parseExact } from '@berth/exact-json';
import type { JsonObject } from '@berth/mcp/runtime';

export interface RpcMessage {
  jsonrpc: '2.0';
  id?: string | number | null;
  method?: string;
  params?: JsonObject;
  result?: JsonObject;
  error?: { code: number; message: string; data?: unknown };
}

/** Carries JSON-RPC messages to and from one server. */
export interface Connection {
  readonly isHttp?: boolean;
  onMessage(message: RpcMessage): void;
  /** Rejects if no reply will come. */
  send(message: RpcMessage, options?: SendOptions): Promise<void>;
}

export interface SendOptions {
  /** Resolves when no reply is wanted any more. */
  abandoned?: Promise<void>;
  headers?: Record<string, string>;
}

export const MODERN = '2026-07-28';
export const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';

const isObject = (value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);

/** Undefined for text that is no JSON-RPC message. */
export function parseMessage(text: string): RpcMessage | undefined {
  try {
    const message = parseExact(text) as Partial<RpcMessage> | null;
    if (message?.jsonrpc !== '2.0' || !['string', 'undefined'].includes(typeof message.method))
      return undefined;
    // Some servers send null where they mean nothing.
    for (const part of ['params', 'result', 'error'] as const)
      if (!isObject(message[part])) delete message[part];
    return message as RpcMessage;
  } catch {
    return undefined;
  }
}

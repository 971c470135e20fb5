import { isJsonObject, parseExact } from '@berth/exact-json';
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
  /** Whether the server remembers things from one request to the next, and so may forget them. */
  readonly hasSession?: boolean;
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

function isMessage(value: unknown): value is RpcMessage {
  const message = value as Partial<RpcMessage> | null;
  if (message?.jsonrpc !== '2.0') return false;
  // Some servers send null where they mean nothing.
  if (message.method === null) delete message.method;
  if (message.method && message.id === null) delete message.id;
  for (const part of ['params', 'result', 'error'] as const)
    if (!isJsonObject(message[part])) delete message[part];
  return ['string', 'undefined'].includes(typeof message.method);
}

/** One message, or a batch. Nothing, for text that is no JSON-RPC. */
export function parseMessages(text: string): RpcMessage[] {
  try {
    const parsed = parseExact(text);
    return (Array.isArray(parsed) ? parsed : [parsed]).filter(isMessage);
  } catch {
    return [];
  }
}

export const parseMessage = (text: string): RpcMessage | undefined => parseMessages(text)[0];

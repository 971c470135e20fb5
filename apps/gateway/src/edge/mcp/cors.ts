import type { IncomingMessage, ServerResponse } from 'node:http';
import { BerthError, type Settings } from '@berth/contracts';
import { isAllowedOrigin } from '../../core/hosts.ts';

export const MCP_METHODS = ['GET', 'POST', 'DELETE', 'OPTIONS'] as const;

/** Refuses a page from a foreign origin, and lets one from an allowed origin read what an MCP client needs. */
export function admitOrigin(
  { method, headers }: IncomingMessage,
  response: ServerResponse,
  settings: Settings,
): void {
  const { origin } = headers;
  if (origin === undefined) return;
  if (!isAllowedOrigin(origin, settings)) {
    throw new BerthError(
      'forbidden_origin',
      'This Origin is not allowed. The operator can add it to BERTH_ALLOWED_ORIGINS.',
    );
  }
  response.setHeader('access-control-allow-origin', origin);
  response.setHeader(
    'access-control-expose-headers',
    'Mcp-Session-Id, WWW-Authenticate, Retry-After, Berth-Trace-Id',
  );
  response.setHeader('vary', 'Origin');
  if (method !== 'OPTIONS') return;
  response.setHeader('access-control-allow-methods', MCP_METHODS.join(', '));
  // `Mcp-Param-*` headers are named by each tool, so no fixed list would do.
  response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
  response.setHeader('access-control-max-age', '3600');
}

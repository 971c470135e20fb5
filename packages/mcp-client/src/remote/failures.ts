import { McpError } from '@berth/mcp/runtime';

const INTERNAL_ERROR = -32_603;

/** Callers read it, so it repeats neither the URL's path nor the remote server's body. */
export class RemoteFailure extends McpError {
  constructor(message: string) {
    super(INTERNAL_ERROR, message);
  }
}

/** It may serve the older transport at that URL. */
export class NoStreamableHttp extends RemoteFailure {}

/** The remote server turned a request away unread. */
export class SessionGone extends RemoteFailure {
  constructor(readonly method: string) {
    super(`The remote server had forgotten its session when it was sent ${method}.`);
  }
}

export function causeOf({ status, ok, headers }: Response, method: string): string {
  const type = headers.get('content-type') ?? '';
  if (status === 401 || status === 403)
    return `refused the credentials (HTTP ${status}). Name a secret for them in \`remote\` (--bearer or --header), and check its value, and that a sealed one is sealed to this host and header.`;
  if (status >= 300 && status < 400)
    return `redirects (HTTP ${status}), and redirects are not followed. Deploy with the URL that it leads to.`;
  if (status >= 500 || status === 429) return `failed with HTTP ${status}. Try again later.`;
  if (ok && type.startsWith('text/event-stream'))
    return `ended its stream before it had answered ${method}, which may have partly run.`;
  if (ok && type.startsWith('text/html'))
    return 'answered with an HTML page. Deploy with the URL of its MCP endpoint, which often ends in /mcp.';
  return `answered ${method} with HTTP ${status} and no MCP reply. The URL must be its MCP endpoint, which often ends in /mcp or /sse.`;
}

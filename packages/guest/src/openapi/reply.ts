import { McpResponse, type McpToolResult } from '@berth/mcp';

/** In base64, this still fits the default `result_bytes`. */
const MOST_BYTES = 5 * 1024 * 1024;
const LONGEST_ERROR = 8000;
const TEXT = /^text\/|json|xml$|yaml|javascript|urlencoded/;

/** Undefined if it is too long, which is known before it fills the sandbox's memory. */
async function read({ body }: Response): Promise<Uint8Array | undefined> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const part of (body ?? []) as AsyncIterable<Uint8Array<ArrayBuffer>>) {
    if ((size += part.length) > MOST_BYTES) return undefined;
    parts.push(part);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function decode(bytes: Uint8Array, contentType: string): string | undefined {
  try {
    const charset = /charset="?([\w-]+)/.exec(contentType)?.[1] ?? 'utf-8';
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** `address` names a binary reply, and must hold no credential. `advice` is added to a 401 or a 403. */
export async function resultOf(response: Response, address: string, advice: string): Promise<McpToolResult> {
  const status = `HTTP ${response.status} ${response.statusText}`.trim();
  const contentType = response.headers.get('content-type')?.toLowerCase() ?? '';
  const type = contentType.split(';')[0]?.trim() ?? '';
  const bytes = await read(response);
  if (!bytes) return McpResponse.error(`${status}, with a body of over 5 MB. Ask for less at a time.`);
  const text = decode(bytes, contentType);

  if (!response.ok) {
    const wait = response.headers.get('retry-after');
    const lines = [
      status,
      wait && `Retry-After: ${wait}`,
      text?.slice(0, LONGEST_ERROR).toWellFormed() ?? `(${bytes.length} bytes of ${type || 'data'})`,
      [401, 403].includes(response.status) && advice,
    ];
    return McpResponse.error(lines.filter(Boolean).join('\n'));
  }
  if (bytes.length === 0) return McpResponse.text(status);
  if (text !== undefined && (type === '' || TEXT.test(type))) return McpResponse.text(text);
  if (type.startsWith('image/')) return McpResponse.image(bytes, type);
  if (type.startsWith('audio/')) return McpResponse.audio(bytes, type);
  return McpResponse.resource(address, bytes, type || undefined);
}

import { McpResponse, type McpToolResult } from '@berth/mcp';
import type { Credentials } from './credentials.ts';
import { utf8 } from './files.ts';
import { redacted } from './redaction.ts';

/** In base64, this still fits the default `result_bytes`. */
const MOST_BYTES = 5 * 1024 * 1024;
const LONGEST_ERROR = 8000;
const TEXT = /^text\/|json|xml$|yaml|toml|csv|graphql|sql$|javascript|urlencoded|jwt$/;
/** They say where the result is, or how to get the rest, so they are passed on whether or not they are declared. */
const USEFUL_HEADERS = ['Location', 'Link', 'Retry-After'];
const LONGEST_HEADER = 4000;

/** Undefined if it is too long, which is known before it fills the sandbox's memory. */
async function read({ body }: Response): Promise<Uint8Array | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += part.length) > MOST_BYTES) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts);
}

function decode(bytes: Uint8Array, charset: string): string | undefined {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A byte order mark wins over the header, and that over what XML or HTML says of itself. */
function textIn(bytes: Uint8Array, contentType: string): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  const charsets = [
    { '\xFF\xFE': 'utf-16le', '\xFE\xFF': 'utf-16be', '\xEF\xBB': 'utf-8' }[start.slice(0, 2)],
    /charset\s*=\s*["']?([\w:.-]+)/.exec(contentType)?.[1],
    /(?:^<\?xml[^>]+encoding|<meta[^>]+charset)\s*=\s*["']?([\w-]+)/i.exec(start)?.[1],
    'utf-8',
  ];
  for (const charset of charsets) {
    const text = charset && decode(bytes, charset);
    if (text) return text;
  }
  return bytes.length === 0 ? '' : undefined;
}

function headerLines({ headers }: Response, declared: string[]): string[] {
  const names = new Map([...USEFUL_HEADERS, ...declared].map((name) => [name.toLowerCase(), name]));
  return [...names.values()].flatMap((name) => (headers.has(name) ? `${name}: ${headers.get(name)}` : []));
}

function contentOf(bytes: Uint8Array, type: string, address: string) {
  if (type.startsWith('image/')) return McpResponse.image(bytes, type);
  if (type.startsWith('audio/')) return McpResponse.audio(bytes, type);
  return McpResponse.resource(address, bytes, type || undefined);
}

/** `address` names a binary reply, and must hold no credential. `declared` are the headers to pass on. */
export async function resultOf(
  response: Response,
  address: string,
  declared: string[],
  credentials: Pick<Credentials, 'tokens' | 'values' | 'advice'>,
): Promise<McpToolResult> {
  // A link to the next page often repeats the query, with its key.
  const hidden = [...credentials.tokens, ...credentials.values];
  const head = [
    `HTTP ${response.status} ${response.statusText}`.trim(),
    ...headerLines(response, declared),
  ].map((line) => redacted(line, hidden).slice(0, LONGEST_HEADER));
  const contentType = response.headers.get('content-type')?.toLowerCase() ?? '';
  const type = contentType.split(';')[0]?.trim() ?? '';
  const bytes = await read(response);
  if (!bytes) return McpResponse.error(`${head[0]}, with a body of over 5 MB. Ask for less at a time.`);
  let text = textIn(bytes, contentType);
  if (text === undefined && TEXT.test(type)) {
    text = decode(bytes, 'windows-1252');
    head.push('The body is not UTF-8, and names no other charset that fits. It was read as Windows-1252.');
  }

  if (!response.ok && response.status !== 304) {
    const lines = [
      ...head,
      text === undefined
        ? `(${bytes.length} bytes of ${type || 'data'})`
        : redacted(text, hidden).slice(0, LONGEST_ERROR).toWellFormed(),
      [401, 403].includes(response.status) && credentials.advice,
    ];
    return McpResponse.error(lines.filter(Boolean).join('\n'));
  }
  if (bytes.length === 0) return McpResponse.text(head.join('\n'));
  const shown = text && redacted(text, credentials.tokens);
  const body =
    shown !== undefined && (type === '' || TEXT.test(type))
      ? McpResponse.text(shown)
      : contentOf(shown === text ? bytes : utf8(shown ?? ''), type, address);
  return head.length > 1
    ? { content: [...body.content, ...McpResponse.text(head.join('\n')).content] }
    : body;
}

import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { argumentAt, paramHeadersOf } from '@berth/mcp-client/param-headers';
import { objectOf, parseJson } from '../../api/json.ts';
import { formatValue } from '../../display/format.ts';
import { NOT_CAPTURED, splitCut } from '../../parts/traces/payload.ts';

const REVISION = '2026-07-28';
/** Revision 2026-07-28 has no such requests. */
const RETIRED = /^(initialize|ping|logging\/setLevel|resources\/(un)?subscribe|tasks\/(list|result))$/;
/** A terminal would act on these when they are pasted, and most would be invisible. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

export interface Curl {
  command: string;
  /** How it differs from what was sent. */
  caveat?: string;
}

const utf8 = (text: string) => [...new TextEncoder().encode(text)];
const hexOf = (byte: number) => `\\x${byte.toString(16).padStart(2, '0')}`;

/** One word to a shell, whatever it holds. */
const shellQuoted = (text: string) =>
  `'${text.replaceAll("'", `'\\''`).replace(INVISIBLE, (unseen) => (unseen === '\n' ? unseen : `'$'${utf8(unseen).map(hexOf).join('')}''`))}'`;

function headerValue(text: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(text) && !text.startsWith('=?base64?');
  if (isPlain) return text;
  const bytes = utf8(text).map((byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(''))}?=`;
}

const header = (name: string, value: string) => `-H ${shellQuoted(`${name}: ${value}`)}`;

// `--url`, `--globoff` and `--data-raw` keep curl from reading a caller's text as an option, a range or a file's name.
const commandOf = (url: string, options: (string | false)[]) =>
  [`curl --globoff --url ${shellQuoted(url)}`, ...options.filter(Boolean)].join(' \\\n  ');

function caveatAbout(captured: string): string | undefined {
  if (captured.includes(NOT_CAPTURED)) return 'The input was not captured, so fill it in.';
  if (splitCut(captured).isCut) return 'The input was too long to record whole, so fill it in.';
  return /(\[|%5B)redacted/.test(captured) ? 'Replace what reads [redacted].' : undefined;
}

interface Target {
  url: string;
  needsToken: boolean;
  /** Of the tool. It may ask for arguments to be repeated in headers. */
  inputSchema?: unknown;
}

export function mcpCurl({ attributes }: Span, { url, needsToken, inputSchema }: Target): Curl {
  const sent = formatValue(attributes[ATTR.method]);
  const method = RETIRED.test(sent) ? 'server/discover' : sent;
  const captured = formatValue(attributes[ATTR.input]);
  const input = method === sent ? objectOf(parseJson(captured)) : {};
  const name = attributes[ATTR.tool] ?? attributes[ATTR.prompt];
  const uri = input.uri ?? attributes[ATTR.resourceUri];
  const params = name === undefined ? { ...input, uri } : { name, arguments: input };
  const subject = name ?? uri ?? input.taskId;
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': REVISION,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const repeated = paramHeadersOf(inputSchema).map(({ header: field, path }) => {
    const value = argumentAt(input, path);
    return (
      value !== undefined &&
      header(field, headerValue(typeof value === 'string' ? value : JSON.stringify(value)))
    );
  });
  return {
    command: commandOf(url, [
      needsToken && '-H "Authorization: Bearer $BERTH_TOKEN"',
      header('Content-Type', 'application/json'),
      header('Accept', 'application/json, text/event-stream'),
      header('MCP-Protocol-Version', REVISION),
      header('Mcp-Method', headerValue(method)),
      subject !== undefined && header('Mcp-Name', headerValue(formatValue(subject))),
      ...repeated,
      `--data-raw ${shellQuoted(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { ...params, _meta } }))}`,
    ]),
    caveat:
      method === sent
        ? caveatAbout(captured)
        : `Revision ${REVISION} has no ${sent}, so this asks ${method}.`,
  };
}

/** It sends no token: a function's code would see it. */
export function functionCurl({ attributes }: Span): Curl {
  const method = formatValue(attributes[ATTR.method]);
  const url = formatValue(attributes[ATTR.url]);
  const captured = formatValue(attributes[ATTR.input]);
  const { body, bytes, content_type } = objectOf(parseJson(captured));
  const hasBody = typeof body === 'string' && body !== NOT_CAPTURED;
  const isPartial = Number(bytes) > (hasBody ? utf8(body).length : 0);
  return {
    command: commandOf(url, [
      method === 'HEAD' ? '--head' : (method !== 'GET' || hasBody) && `-X ${shellQuoted(method)}`,
      typeof content_type === 'string' && header('Content-Type', content_type),
      hasBody && `--data-raw ${shellQuoted(body)}`,
    ]),
    caveat:
      caveatAbout(url + captured) ??
      (isPartial
        ? 'The body was not recorded whole, so fill it in.'
        : 'Headers are not recorded, so add any that it needs.'),
  };
}

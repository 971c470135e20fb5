import { CUT_MARK, NOT_CAPTURED } from '@berth/contracts';
import { REDACTED, Scrubber } from '@berth/scrubber';
import { keysOf } from './sensitive-keys.ts';

const ATTRIBUTE_BYTES = 2048;
const BERTH_TOKEN = /berth_[\w-]{43}/g;

function cut(whole: string, bytes: number, secrets: Scrubber): string {
  const text = secrets.isEmpty ? whole : secrets.text(whole, bytes);
  if (whole.length <= bytes && (text.length * 3 <= bytes || Buffer.byteLength(text) <= bytes)) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return text.slice(0, read) + CUT_MARK;
}

const hideTokens = (text: string) => text.replace(BERTH_TOKEN, REDACTED);

/** Free text, such as a log line, as it may be recorded. */
export function captureText(text: string, bytes: number, secrets = Scrubber.NONE): string {
  return cut(hideTokens(keysOf(secrets).hideIn(text)), bytes, secrets);
}

/** Joins the arguments of `console.log`. One that follows a sensitive key, as in `log('token', value)`, is hidden. */
export function joinLogParts(parts: string[], secrets = Scrubber.NONE): string {
  const { key } = keysOf(secrets);
  const followsKey = (index: number) => key.test(parts[index - 1]?.trimEnd() ?? '');
  const hide = (part: string) => REDACTED + part.slice(part.trimEnd().length);
  return parts
    .map((part, index) => (followsKey(index) && /^[^\s:=]/.test(part) ? hide(part) : part))
    .join('');
}

/** A payload as JSON text, with the values of sensitive keys replaced, and cut to size. */
export function captureJson(value: unknown, bytes: number, secrets = Scrubber.NONE): string {
  if (!secrets.privacy.capture_payloads) return NOT_CAPTURED;
  try {
    return cut(hideTokens(keysOf(secrets).stringify(value)), bytes, secrets);
  } catch {
    // It nests deeper than the stack allows, which must not fail the request.
    return CUT_MARK;
  }
}

/** Redacts captured text again, under the present settings. */
export function recapture(captured: string, secrets: Scrubber): string {
  return secrets.privacy.capture_payloads ? captureText(captured, Infinity, secrets) : NOT_CAPTURED;
}

/** An error's text is what the call answers with, and often quotes its input, so it counts as a payload. */
export function captureMessage(text: string, bytes: number, secrets = Scrubber.NONE): string {
  return secrets.privacy.capture_payloads ? captureText(text, bytes, secrets) : NOT_CAPTURED;
}

type Scalar = string | number | boolean;

/** The attributes of a tenant's own span. */
export function captureAttributes(
  attributes: Record<string, Scalar>,
  secrets = Scrubber.NONE,
): Record<string, Scalar> {
  const capture = (key: string, value: Scalar) => {
    if (keysOf(secrets).key.test(key)) return REDACTED;
    return typeof value === 'string' ? captureText(value, ATTRIBUTE_BYTES, secrets) : secrets.json(value);
  };
  return Object.fromEntries(
    Object.entries(attributes).map(([key, value]) => [secrets.text(key), capture(key, value)]),
  );
}

export function captureUrl(original: URL, secrets = Scrubber.NONE): string {
  const url = new URL(original);
  url.username = url.password = '';
  // A path holds arguments as often as a query does.
  if (!secrets.privacy.capture_payloads && url.pathname.length > 1) url.pathname = '/REDACTED';
  const keys = keysOf(secrets);
  const given = [...url.searchParams];
  const kept = given.map(([name, value]): [string, string] => [
    name,
    keys.parameter.test(name) || !secrets.privacy.capture_payloads ? 'REDACTED' : keys.hideIn(value),
  ]);
  if (kept.some(([, value], index) => value !== given[index]?.[1]))
    url.search = new URLSearchParams(kept).toString();
  return captureText(url.href, ATTRIBUTE_BYTES, secrets);
}

import { CUT_MARK, REDACTED, Scrubber } from '@berth/contracts';

const SENSITIVE_WORD =
  'password|passwd|passphrase|secret|authorization|cookie|credentials?|token|(?:api|private|access|secret)[_-]?key';
const SENSITIVE_KEY = new RegExp(`(?:${SENSITIVE_WORD})$`, 'i');
const SENSITIVE_PARAMETER = new RegExp(`(?:${SENSITIVE_WORD}|key|signature|^sig|^auth|^appid)$`, 'i');
/** Finds a sensitive key in JSON text, also in JSON that is itself inside a JSON string, and in a printed object. */
const HAS_SENSITIVE_KEY = new RegExp(String.raw`(?:${SENSITIVE_WORD})(?:\\*"\s*:|'?: (?:['\x60]|\\*"))`, 'i');
/** As `console.log` prints an object's string, in whichever quotes it chose. */
const PRINTED_PAIR = new RegExp(
  String.raw`((?:${SENSITIVE_WORD})'?: )(['"\x60])(?:(?!\2)[^\\\n]|\\.)*\2?`,
  'gi',
);
/** A sensitive key and its scalar value, where the text around them need not be JSON. The value may be cut short. */
const SENSITIVE_PAIR = new RegExp(
  String.raw`((?:${SENSITIVE_WORD})"\s*:\s*)(?:"[^"\\]*(?:\\.[^"\\]*)*"?|[\w.+-]+)`,
  'gi',
);
const ATTRIBUTE_BYTES = 2048;
const BERTH_TOKEN = /berth_[\w-]{43}/g;

function cut(whole: string, bytes: number, secrets: Scrubber): string {
  const text = secrets.isEmpty ? whole : secrets.text(whole, bytes);
  if (whole.length <= bytes && (text.length * 3 <= bytes || Buffer.byteLength(text) <= bytes)) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return text.slice(0, read) + CUT_MARK;
}

const hideTokens = (text: string) => (text.includes('berth_') ? text.replace(BERTH_TOKEN, REDACTED) : text);

/** Tools answer with JSON inside a text block, and log it too, so keys are looked for in text. */
function hideKeysIn(text: string): string {
  if (!HAS_SENSITIVE_KEY.test(text)) return text;
  try {
    // Not indented: that would multiply the size of deeply nested text by its depth.
    return JSON.stringify(JSON.parse(text), redact);
  } catch {
    return hidePairsIn(text);
  }
}

function hidePairsIn(text: string): string {
  try {
    return text.replace(SENSITIVE_PAIR, `$1"${REDACTED}"`).replace(PRINTED_PAIR, `$1'${REDACTED}'`);
  } catch {
    // A value with millions of escapes overflows the stack of the regular expression.
    return REDACTED;
  }
}

function redact(key: string, value: unknown): unknown {
  if (SENSITIVE_KEY.test(key)) return REDACTED;
  return typeof value === 'string' ? hideKeysIn(value) : value;
}

/** Free text, such as a log line, as it may be recorded. */
export function captureText(text: string, bytes: number, secrets = Scrubber.NONE): string {
  return cut(hideTokens(hideKeysIn(text)), bytes, secrets);
}

/** A payload as JSON text, with the values of sensitive keys replaced, and cut to size. */
export function captureJson(value: unknown, bytes: number, secrets = Scrubber.NONE): string {
  try {
    const text = JSON.stringify(value) ?? 'null';
    return cut(
      hideTokens(HAS_SENSITIVE_KEY.test(text) ? JSON.stringify(value, redact) : text),
      bytes,
      secrets,
    );
  } catch {
    // It nests deeper than the stack allows, which must not fail the request.
    return CUT_MARK;
  }
}

type Scalar = string | number | boolean;

/** The attributes of a tenant's own span. */
export function captureAttributes(
  attributes: Record<string, Scalar>,
  secrets = Scrubber.NONE,
): Record<string, Scalar> {
  const capture = (key: string, value: Scalar) => {
    if (SENSITIVE_KEY.test(key)) return REDACTED;
    return typeof value === 'string' ? captureText(value, ATTRIBUTE_BYTES, secrets) : secrets.json(value);
  };
  return Object.fromEntries(
    Object.entries(attributes).map(([key, value]) => [secrets.text(key), capture(key, value)]),
  );
}

export function captureUrl(original: URL, secrets = Scrubber.NONE): string {
  const url = new URL(original);
  url.username = url.password = '';
  const parameters = [...url.searchParams];
  if (parameters.some(([name]) => SENSITIVE_PARAMETER.test(name))) {
    url.search = new URLSearchParams(
      parameters.map(([name, value]): [string, string] => [
        name,
        SENSITIVE_PARAMETER.test(name) ? 'REDACTED' : value,
      ]),
    ).toString();
  }
  return captureText(url.href, ATTRIBUTE_BYTES, secrets);
}

import { parseExact, REDACTED, type Scrubber } from '@berth/contracts';

const USUAL =
  'password|passwd|passphrase|secret|authorization|cookie|credentials?|token|(?:api|private|access|secret)[_-]?key';

/** `card_number`, `card-number` and `cardNumber` are one key. Of a key's other characters, only the dot means anything in a pattern. */
const patternOf = (key: string) =>
  key.replaceAll('.', '\\.').replace(/(?<=[a-z\d])(?:[_-]|(?=[A-Z]))/g, '[_-]?');

/** Hides the values under keys that end in certain words. */
export class SensitiveKeys {
  readonly key: RegExp;
  readonly parameter: RegExp;
  /** Finds such a key in JSON text, also in JSON that is itself inside a JSON string, and in a printed object. */
  readonly #anywhere: RegExp;
  /** As `console.log` prints an object's string, in whichever quotes it chose. */
  readonly #printedPair: RegExp;
  /** A key and its scalar value, where the text around them need not be JSON. The value may be cut short. */
  readonly #pair: RegExp;

  constructor(more: string[]) {
    const word = [USUAL, ...more.map(patternOf)].join('|');
    this.key = new RegExp(`(?:${word})$`, 'i');
    this.parameter = new RegExp(`(?:${word}|key|signature|^sig|^auth|^appid)$`, 'i');
    this.#anywhere = new RegExp(String.raw`(?:${word})(?:\\*"\s*:|'?: (?:['\x60]|\\*"))`, 'i');
    this.#printedPair = new RegExp(String.raw`((?:${word})'?: )(['"\x60])(?:(?!\2)[^\\\n]|\\.)*\2?`, 'gi');
    this.#pair = new RegExp(String.raw`((?:${word})"\s*:\s*)(?:"[^"\\]*(?:\\.[^"\\]*)*"?|[\w.+-]+)`, 'gi');
  }

  /** Throws if it nests deeper than the stack allows. */
  stringify(value: unknown): string {
    const text = JSON.stringify(value) ?? 'null';
    return this.#anywhere.test(text) ? JSON.stringify(value, this.#redact) : text;
  }

  /** Tools answer with JSON inside a text block, and log it too, so keys are looked for in text. */
  hideIn(text: string): string {
    if (!this.#anywhere.test(text)) return text;
    try {
      // Not indented: that would multiply the size of deeply nested text by its depth.
      return JSON.stringify(parseExact(text), this.#redact);
    } catch {
      return this.#hidePairsIn(text);
    }
  }

  #hidePairsIn(text: string): string {
    try {
      return text.replace(this.#pair, `$1"${REDACTED}"`).replace(this.#printedPair, `$1'${REDACTED}'`);
    } catch {
      // A value with millions of escapes overflows the stack of the regular expression.
      return REDACTED;
    }
  }

  readonly #redact = (key: string, value: unknown): unknown => {
    if (this.key.test(key)) return REDACTED;
    return typeof value === 'string' ? this.hideIn(value) : value;
  };
}

const USUAL_KEYS = new SensitiveKeys([]);
const ofProjects = new WeakMap<Scrubber, SensitiveKeys>();

export function keysOf(secrets: Scrubber): SensitiveKeys {
  const { redact_keys } = secrets.privacy;
  if (redact_keys.length === 0) return USUAL_KEYS;
  const keys = ofProjects.get(secrets) ?? new SensitiveKeys(redact_keys);
  ofProjects.set(secrets, keys);
  return keys;
}

import { isJsonObject } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import { REDACTED, type Scrubber } from '@berth/scrubber';
import { endOfValue, quoteAt, type Syntax } from './value-ends.ts';

const USUAL =
  'password|passwd|passphrase|secret|authorization|cookie|credentials?|token|(?:api|private|access|secret)[_ -]?key';

const QUOTE = String.raw`\\{0,15}["'\x60]`;
const SPACE = String.raw`(?:\s|\\{1,15}[nrt]){0,200}`;
/** What joins a key to its value: the end of its quotes or brackets, and then `:`, `=>` or `=`. `::` and `==` are operators. */
const SIGN = String.raw`(?<keyEnd>\\*["'\x60]|\)?\]|%5D)?[ \t]{0,20}(?<sign>:(?!:)|=>|=(?!=))[ \t]*`;
/** Or the key is itself a string, as in `['token', 1]` and `{ name: 'token', value: 1 }`. */
const PAIR = String.raw`(?<pairQuote>${QUOTE}),(?:(?<=\[${SPACE}${QUOTE}[\w. -]{1,100}${QUOTE},)|${SPACE}(?:${QUOTE})?value(?:${QUOTE})?:)`;
const JOINT = `(?:${SIGN}|${PAIR})`;
const IN_QUERY = /[?&][^\s=]*$/;
const WHITE_SPACE = new RegExp(SPACE, 'y');
/** A value that is hidden already, and a parameter of SQL. */
const HARMLESS = /^(?:REDACTED$|(?:\$\d+|\?)(?:$|\s))/;
const URL_PASSWORD = /(:\/\/[^\s/:@"']{0,200}:)[^\s/"']{1,500}(?=@)/g;

/** `card_number`, `card-number` and `cardNumber` are one key. Of a key's other characters, only the dot means anything in a pattern. */
const patternOf = (key: string) =>
  key.replaceAll('.', '\\.').replace(/(?<=[a-z\d])(?:[_ -]|(?=[A-Z]))/g, '[_ -]?');

/** Hides the values under keys that end in certain words. */
export class SensitiveKeys {
  readonly key: RegExp;
  readonly parameter: RegExp;
  /** Whether a text, which may be JSON, has anything to hide. */
  readonly #anywhere: RegExp;
  readonly #beforeValue: RegExp;
  readonly #element: RegExp;
  readonly #formField: RegExp;

  constructor(more: string[]) {
    const word = `(?:${[USUAL, ...more.map(patternOf)].join('|')})`;
    this.key = new RegExp(`${word}$`, 'i');
    this.parameter = new RegExp(String.raw`(?:${word}\]?|key|signature|^sig|^auth|^appid)$`, 'i');
    const formField = String.raw`form-data; ?name=${QUOTE}[\w.[\] -]{0,100}${word}\]?${QUOTE}`;
    this.#formField = new RegExp(`(${formField})[^]*?(?=content-disposition:|$)`, 'gi');
    this.#anywhere = new RegExp(
      `${word}(?:${JOINT}|>)|${formField}|"(?:name|key)":"[^"]{0,100}${word}"|${URL_PASSWORD.source}`,
      'i',
    );
    this.#beforeValue = new RegExp(word + JOINT, 'gi');
    this.#element = new RegExp(String.raw`(<[\w:.-]{0,60}${word}>)[^<]+(?=</|$)`, 'gi');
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
      return this.#hidePairsIn(text.replace(this.#formField, `$1 ${REDACTED}\n`))
        .replace(this.#element, `$1${REDACTED}`)
        .replace(URL_PASSWORD, `$1${REDACTED}`);
    }
  }

  #hidePairsIn(text: string): string {
    const pattern = this.#beforeValue;
    let [kept, position] = ['', 0];
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      const { keyEnd = '', sign, pairQuote } = match.groups ?? {};
      const keyQuote = pairQuote ?? keyEnd;
      let syntax: Syntax = pairQuote || keyQuote.endsWith('"') ? 'json' : 'label';
      if (sign === '=')
        syntax = IN_QUERY.test(text.slice(Math.max(0, match.index - 100), match.index))
          ? 'parameter'
          : 'assignment';
      let start = pattern.lastIndex;
      if (syntax === 'json') {
        WHITE_SPACE.lastIndex = start;
        start += WHITE_SPACE.exec(text)?.[0].length ?? 0;
      }
      const end = endOfValue(text, start, syntax);
      if (end === start || HARMLESS.test(text.slice(start, end))) continue;
      const quote = syntax === 'json' ? keyQuote : quoteAt(text, start) ? "'" : '';
      kept += text.slice(position, start) + quote + REDACTED + quote;
      position = pattern.lastIndex = end;
    }
    return kept + text.slice(position);
  }

  readonly #redact = (key: string, value: unknown): unknown => {
    if (this.key.test(key)) return REDACTED;
    if (typeof value === 'string') return this.hideIn(value);
    if (Array.isArray(value))
      return value.map((item: unknown) =>
        Array.isArray(item) && item.length === 2 && this.#isKey(item[0]) ? [item[0], REDACTED] : item,
      );
    const isPair = isJsonObject(value) && 'value' in value && this.#isKey(value.name ?? value.key);
    return isPair ? { ...value, value: REDACTED } : value;
  };

  #isKey(name: unknown): boolean {
    return typeof name === 'string' && this.key.test(name);
  }
}

const USUAL_KEYS = new SensitiveKeys([]);
const ofProjects = new WeakMap<string[], SensitiveKeys>();

export function keysOf({ privacy: { redact_keys } }: Scrubber): SensitiveKeys {
  if (redact_keys.length === 0) return USUAL_KEYS;
  const keys = ofProjects.get(redact_keys) ?? new SensitiveKeys(redact_keys);
  ofProjects.set(redact_keys, keys);
  return keys;
}

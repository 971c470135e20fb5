import type { IncomingHttpHeaders } from 'node:http';
import { Transform } from 'node:stream';
import { replaceEach } from '@berth/scrubber';

/** A chunk that has this many of a value's first characters near its end is held back, without comparing the rest. */
const OPENING = 32;
const MAX_HELD = 256 * 1024;
const SHORTEST_IN_A_NAME = 8;

/** Node gives headers as Latin-1, one character to a byte, and bodies are read in the same way here. */
const asBytes = (text: string) => Buffer.from(text).toString('latin1');

/** Where the end of `text` could be the start of `needle`. */
function unfinishedAt(text: string, needle: string): number {
  const opening = needle.slice(0, OPENING);
  const whole = text.indexOf(opening, Math.max(0, text.length - needle.length + 1));
  if (whole !== -1) return whole;
  let at = Math.max(0, text.length - opening.length + 1);
  while (at < text.length && !opening.startsWith(text.slice(at))) at++;
  return at;
}

export class Mask {
  readonly #replacements: Map<string, string>;
  readonly #needles: string[];

  constructor(pairs: [needle: string, replacement: string][]) {
    this.#replacements = new Map(pairs.map(([needle, replacement]) => [asBytes(needle), replacement]));
    this.#needles = [...this.#replacements.keys()];
  }

  /** Header names arrive in lower case, so a header whose name contains a secret is dropped, not masked. */
  headers(headers: IncomingHttpHeaders): IncomingHttpHeaders {
    const secretParts = this.#needles
      .filter(({ length }) => length >= SHORTEST_IN_A_NAME)
      .map((each) => each.toLowerCase());
    const masked = (text: string) => replaceEach(text, this.#replacements);
    return Object.fromEntries(
      Object.entries(headers)
        .filter(([name]) => !secretParts.some((needle) => name.includes(needle)))
        .map(([name, value = '']) => [name, Array.isArray(value) ? value.map(masked) : masked(value)]),
    );
  }

  /** Holds back only what could be the start of a value, so that a stream of events is not delayed. */
  body(): Transform {
    let held = '';
    const masked = (text: string) => Buffer.from(replaceEach(text, this.#replacements), 'latin1');
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        const text = held + chunk.toString('latin1');
        const safe = this.#safeLength(text);
        held = text.slice(safe);
        done(null, masked(text.slice(0, safe)));
      },
      flush: (done) => done(null, masked(held)),
    });
  }

  /** The length of the prefix that can be masked now, without splitting a complete or partly received value. */
  #safeLength(text: string): number {
    let safe = this.#needles.reduce(
      (least, needle) => Math.min(least, unfinishedAt(text, needle)),
      text.length,
    );
    for (let before = Infinity; safe < before && safe < text.length;) {
      before = safe;
      for (const needle of this.#needles) {
        const from = Math.max(0, safe - needle.length + 1);
        const at = text.slice(from, safe + needle.length - 1).indexOf(needle);
        if (at !== -1) safe = from + at;
      }
      // Endlessly overlapping values would be buffered for ever. Masking the text as it is still leaves no value whole.
      if (text.length - safe > MAX_HELD) return text.length;
    }
    return safe;
  }
}

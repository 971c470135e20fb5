import { isExactNumber } from '@berth/exact-json';

export const REDACTED = '[redacted]';

/** A value such as `1` or `yes` occurs everywhere, and hiding it would show what it is. */
const SHORTEST = 4;
/** Of a part of a value, or of its base64. */
const SHORTEST_PIECE = 8;
const SHORTEST_LINE = 16;
const SHORTEST_STUMP = 16;
/** Of all values together. Each is one more search of all that is recorded, in a process that tenants share. */
const MOST_LINES = 1000;

const escaped = (text: string) => JSON.stringify(text).slice(1, -1);

/** What base64 text must contain if it holds the value, at each of the three places where that can begin. */
function base64Cores(value: string): string[] {
  const bytes = Buffer.from(value);
  return [0, 1, 2].flatMap((skipped) => {
    const whole = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3));
    return [whole.toString('base64'), whole.toString('base64url')];
  });
}

/** The forms that a value takes on its way through JSON, URLs and headers. */
export function spellingsOf(value: string): string[] {
  const plain = [
    value,
    escaped(value),
    escaped(escaped(value)),
    escaped(value).replaceAll('/', '\\/'),
    // As `console.log` prints a string in an object.
    value.replaceAll('\\', '\\\\'),
    escaped(value).replaceAll('\\', '\\\\'),
    encodeURI(value),
    encodeURIComponent(value),
    encodeURIComponent(value).replaceAll("'", '%27'),
    new URLSearchParams({ '': value }).toString().slice(1),
  ];
  const encoded = [Buffer.from(value).toString('base64'), ...base64Cores(value)];
  return [...new Set([...plain, ...encoded.filter(({ length }) => length >= SHORTEST_PIECE)])];
}

/** Programs print a key line by line. */
const linesOf = (value: string) =>
  value
    .split('\n', 200)
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_LINE && line !== value);

/** And a connection string's password by itself. */
function passwordIn(value: string): string[] {
  const password = URL.parse(value)?.password ?? '';
  return password.length >= SHORTEST_PIECE ? [password] : [];
}

type Place = [start: number, end: number, replacement: string];

/** Where the value was cut short: by the end of the text, or by the dots with which PostgreSQL quotes a row. */
function stumpsOf(value: string, text: string, length: number): Place[] {
  const opening = value.slice(0, SHORTEST_STUMP);
  const reach = text.slice(0, length + opening.length - 1);
  const stumps: Place[] = [];
  for (let at = reach.indexOf(opening), end = 0; at !== -1; at = reach.indexOf(opening, end)) {
    end = at + opening.length;
    while (end < text.length && text[end] === value[end - at]) end++;
    // A dot that is next in the value has been taken for part of it.
    if (end === text.length || text.slice(end - 1, end + 3).includes('...')) stumps.push([at, end, REDACTED]);
  }
  return stumps;
}

/** Finds all before it replaces any, so that needles which overlap leave no part of either. */
export function replaceEach(
  text: string,
  replacements: Map<string, string>,
  length = text.length,
  found: Place[] = [],
): string {
  for (const [needle, replacement] of replacements) {
    if (needle.length > text.length) continue;
    const reach = text.slice(0, length + needle.length - 1);
    for (let at = reach.indexOf(needle); at !== -1; at = reach.indexOf(needle, at + needle.length))
      found.push([at, at + needle.length, replacement]);
  }
  let [kept, position] = ['', 0];
  for (const [start, end, replacement] of found.sort(([a], [b]) => a - b)) {
    if (start >= position) kept += text.slice(position, start) + replacement;
    position = Math.max(position, end);
  }
  return kept + text.slice(position, length);
}

/** The part of a project's recording settings that says what to leave out. */
export interface Privacy {
  capture_payloads: boolean;
  redact_keys: string[];
  /** Also what code prints, and its own spans and progress messages. */
  omits_logs?: boolean;
}

/** For calls that use a caller's own account. What comes back from it is theirs. */
export const PERSONAL: Privacy = { capture_payloads: false, redact_keys: [], omits_logs: true };

function stricter(own: Privacy, other: Privacy): Privacy {
  const more = other.redact_keys.filter((key) => !own.redact_keys.includes(key));
  return {
    capture_payloads: own.capture_payloads && other.capture_payloads,
    redact_keys: more.length > 0 ? [...own.redact_keys, ...more] : own.redact_keys,
    ...((own.omits_logs ?? other.omits_logs) && { omits_logs: true }),
  };
}

/** Takes the values of secrets out of text. */
export class Scrubber {
  static readonly NONE = new Scrubber([]);
  readonly #needles: Map<string, string>;
  readonly #cuttable: string[];

  /** `privacy` is what else the project wants left out of its traces. */
  constructor(
    values: string[],
    readonly privacy: Privacy = { capture_payloads: true, redact_keys: [] },
  ) {
    const long = values.map((value) => value.trim()).filter(({ length }) => length >= SHORTEST);
    this.#cuttable = long.filter(({ length }) => length > SHORTEST_STUMP);
    const needles = [
      ...long.flatMap((value) => [...spellingsOf(value), ...passwordIn(value)]),
      ...long.flatMap(linesOf).slice(0, MOST_LINES),
    ];
    this.#needles = new Map(needles.map((needle) => [needle, REDACTED]));
  }

  /** One that also hides these values, and whatever `privacy` leaves out. */
  and(values: string[], privacy = this.privacy): Scrubber {
    if (values.length === 0 && privacy === this.privacy) return this;
    const both = new Scrubber(values, stricter(this.privacy, privacy));
    for (const needle of this.#needles.keys()) both.#needles.set(needle, REDACTED);
    both.#cuttable.push(...this.#cuttable);
    return both;
  }

  /** Whether it hides more than every project's does. */
  get hidesMore(): boolean {
    return !this.isEmpty || !this.privacy.capture_payloads || this.privacy.redact_keys.length > 0;
  }

  /** How much text it holds. */
  get characters(): number {
    return [...this.#needles.keys()].reduce((sum, { length }) => sum + length, 0);
  }

  get isEmpty(): boolean {
    return this.#needles.size === 0;
  }

  /** Keeps only the first `length` characters. A value that the cut would split is hidden too. */
  text(text: string, length = text.length): string {
    const stumps = this.#cuttable.flatMap((value) => stumpsOf(value, text, length));
    return replaceEach(text, this.#needles, length, stumps);
  }

  /** A copy of a JSON value, with its keys, strings and numbers scrubbed. */
  json<T>(value: T): T {
    return (this.isEmpty ? value : this.#within(value)) as T;
  }

  #within(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return this.#needles.has(String(value)) ? REDACTED : value;
    if (isExactNumber(value)) return this.#needles.has(value.rawJSON) ? REDACTED : value;
    if (Array.isArray(value)) return value.map((item) => this.#within(item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.text(key), this.#within(item)]),
    );
  }
}

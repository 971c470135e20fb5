/** Real documents break the specification in small ways. What is plainly meant is read, and the rest counts as absent. */
import { isJsonObject, type JsonObject } from '@berth/contracts';
import { type ExactNumber, isExactNumber, listOf, readNumber } from '@berth/exact-json';

export { listOf };

/** An unquoted value that would be written back differently, such as `01`, `1.10` or `True`. It may be meant as text. */
export class Unquoted {
  constructor(
    readonly text: string,
    readonly value: unknown,
  ) {}

  toJSON(): unknown {
    return this.value;
  }
}

export const isObject = (value: unknown): value is JsonObject =>
  isJsonObject(value) && !(value instanceof Unquoted);
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (value instanceof Unquoted) return value.text;
  const isScalar = typeof value === 'number' || typeof value === 'boolean' || isExactNumber(value);
  return isScalar ? JSON.stringify(value) : undefined;
}

/** A single string counts as a list of one. */
export const textsOf = (value: unknown): string[] =>
  (typeof value === 'string' ? [value] : listOf(value)).flatMap((each) => textOf(each) ?? []);

export function numberOf(value: unknown): number | ExactNumber | undefined {
  if (value instanceof Unquoted) return numberOf(value.value);
  if (typeof value !== 'string')
    return isExactNumber(value) || Number.isFinite(value) ? (value as number | ExactNumber) : undefined;
  if (/^-?[1-9]\d*$/.test(value)) return readNumber(value);
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(value) ? numberOf(Number(value)) : undefined;
}

/** Also accepts YAML 1.1's `yes`, `no`, `on` and `off`. */
export function booleanOf(value: unknown): boolean | undefined {
  if (typeof value === 'boolean' || value === undefined) return value;
  const text = textOf(value) ?? '';
  return /^(true|yes|on)$/i.test(text) ? true : /^(false|no|off)$/i.test(text) ? false : undefined;
}

export const isTrue = (value: unknown) => booleanOf(value) === true;

export function shortened(text: string, most: number): string {
  const tidy = text.replaceAll('\r\n', '\n').trim();
  return tidy.length > most ? `${tidy.slice(0, most - 1).toWellFormed()}…` : tidy;
}

export const someOf = (names: string[], most: number) =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');

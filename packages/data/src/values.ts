import { isDeepStrictEqual } from 'node:util';
import { BerthError, invalid, isJsonObject } from '@berth/contracts';
import { hasExactNumbers, isExactNumber, readNumber } from '@berth/exact-json';
import pg from 'pg';

type Parser = (text: string) => unknown;

const { builtins, getTypeParser } = pg.types;
const TEXT_ARRAY = 1009;
const SURE_DIGITS = 15;

const asText: Parser = (text) => text;

/** A JSON number, unless that would lose digits. */
function asNumber(text: string): number | string {
  const digits = text
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\D/g, '')
    .replace(/^0+/, '');
  const isExact = text.includes('.') ? digits.length <= SURE_DIGITS : Number.isSafeInteger(Number(text));
  return isExact ? Number(text) : text;
}

/** JSON has no NaN or infinity. */
const asFloat: Parser = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** As with `asNumber`, a number inside that would lose digits is given as text. */
const asJson: Parser = (text) =>
  hasExactNumbers(text)
    ? JSON.parse(text, (_key, value: unknown, { source = '' }) =>
        typeof value === 'number' && isExactNumber(readNumber(source)) ? source : value,
      )
    : JSON.parse(text);

/** From the text, and not through a Date: that would drop microseconds, and the value would no longer equal itself. */
const asIso: Parser = (text) =>
  text.replace(/^(\S+) (\S+?)(\+00)?$/, (_all, day, time, utc) => `${day}T${time}${utc ? 'Z' : ''}`);

const parserOf = getTypeParser as (oid: number) => Parser;

/** Each with the id of its array type. Any other type is returned as PostgreSQL's text. */
const SCALARS: [oid: number, arrayOid: number, parse: Parser][] = [
  [builtins.BOOL, 1000, parserOf(builtins.BOOL)],
  [builtins.INT2, 1005, Number],
  [builtins.INT4, 1007, Number],
  [builtins.INT8, 1016, asNumber],
  [builtins.NUMERIC, 1231, asNumber],
  [builtins.FLOAT4, 1021, asFloat],
  [builtins.FLOAT8, 1022, asFloat],
  [builtins.JSON, 199, asJson],
  [builtins.JSONB, 3807, asJson],
  [builtins.TIMESTAMP, 1115, asIso],
  [builtins.TIMESTAMPTZ, 1185, asIso],
  [builtins.DATE, 1182, asText],
  [builtins.TEXT, TEXT_ARRAY, asText],
  [builtins.VARCHAR, 1015, asText],
  [builtins.UUID, 2951, asText],
];

const each = (value: unknown, parse: Parser): unknown =>
  Array.isArray(value)
    ? value.map((item) => each(item, parse))
    : value === null
      ? null
      : parse(value as string);

const PARSERS = new Map<number, Parser>(
  SCALARS.flatMap(([oid, arrayOid, parse]) => [
    [oid, parse],
    [arrayOid, (text) => each(parserOf(TEXT_ARRAY)(text), parse)],
  ]),
);

export const JSON_TYPES = {
  getTypeParser: (oid: number) => PARSERS.get(oid) ?? asText,
} as pg.CustomTypesConfig;

/** An array is PostgreSQL's, unless it holds objects. */
export function asParameter(value: unknown, index: number): unknown {
  if (typeof value === 'string' && value.includes('\0'))
    throw invalid(`params[${index}]: holds a NUL, which PostgreSQL cannot store.`);
  const isJson = Array.isArray(value) ? value.flat(Infinity).some(isJsonObject) : isJsonObject(value);
  return isJson ? JSON.stringify(value) : value;
}

/** A row is an object, so of two columns with one name it can hold only one. That is refused unless they are equal. */
export function asObjects(names: string[], rows: unknown[][]): Record<string, unknown>[] {
  const repeats = names.flatMap((name, at) =>
    names.indexOf(name) < at ? [[names.indexOf(name), at] as const] : [],
  );
  return rows.map((row) => {
    const clash = repeats.find(([first, at]) => !isDeepStrictEqual(row[first], row[at]));
    if (clash)
      throw new BerthError(
        'sql_failed',
        `Two columns are named "${names[clash[0]]}" and differ, so a row would lose one. Nothing was changed. Name them apart with AS.`,
      );
    return Object.fromEntries(names.map((name, at) => [name, row[at]]));
  });
}

/** An object has each key once, and puts those that are numbers first. */
export function columnsIfHidden(names: string[]): { columns?: string[] } {
  const keys = Object.keys(Object.fromEntries(names.map((name) => [name, 0])));
  return isDeepStrictEqual(keys, names) ? {} : { columns: names };
}

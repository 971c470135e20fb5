import { holdsExactNumbers } from '@berth/exact-json';
import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { causesIn } from '../schema-errors.ts';

/** From here on, JavaScript cannot hold every integer. */
const FIRST_LARGE = 2 ** 53;
const NUMBER = /^(-?\d+)(?:\.(\d+))?(?:e\+?(\d+))?$/i;
/** Rounding a long fraction could make these fail wrongly, so the API is left to check them. */
const NEED_EVERY_DIGIT = new Set(['uniqueItems', 'exclusiveMinimum', 'exclusiveMaximum']);

const isLarge = (value: unknown) => Number.isFinite(value) && Math.abs(value as number) >= FIRST_LARGE;

/** The whole part of a large JSON number, with every digit. */
function integerOf(text: string): bigint {
  const [, whole, fraction = '', exponent = 0] = NUMBER.exec(text) ?? [];
  return BigInt(whole ? whole + fraction.padEnd(+exponent, '0').slice(0, +exponent) : Number(text));
}

function largeIntegersIn(json: string): bigint[] {
  const found: bigint[] = [];
  if (/\d{16}|\de/i.test(json))
    JSON.parse(
      json,
      (_key, value: unknown, { source = '' }) => isLarge(value) && found.push(integerOf(source)),
    );
  return found;
}

/** For each integer, a large number that JavaScript holds exactly. They compare as the integers do. */
function standInsFor(integers: bigint[]): Map<bigint, number> {
  const sorted = [...new Set(integers)].sort((a, b) => (a < b ? -1 : 1));
  return new Map(
    sorted.map((integer, rank) => [
      integer,
      integer < 0 ? -FIRST_LARGE - 2 * (sorted.length - rank) : FIRST_LARGE + 2 * rank,
    ]),
  );
}

function parse(json: string, standIns: Map<bigint, number>, isSchema = false): unknown {
  return JSON.parse(json, (key, value: unknown, { source = '' }) => {
    // `format` only describes: APIs take more than their formats say, such as a date for a date-time.
    if (isSchema && key === 'format' && typeof value === 'string') return undefined;
    return isLarge(value) ? (standIns.get(integerOf(source)) ?? value) : value;
  });
}

/**
 * Makes a function that says why a value does not fit the schema. The validator knows only JavaScript's
 * numbers, so it is given stand-ins for large integers: `enum`, `const` and bounds then respect every digit.
 */
export function validatorFor(schema: string): (value: unknown) => OutputUnit[] {
  const compile = (standIns: Map<bigint, number>) =>
    new Validator(parse(schema, standIns, true) as Schema, '2020-12', false);
  let usual: Validator | undefined;
  return (value) => {
    const json = JSON.stringify(value);
    const large = largeIntegersIn(json);
    const standIns = standInsFor(large.length > 0 ? [...large, ...largeIntegersIn(schema)] : []);
    const validator = large.length > 0 ? compile(standIns) : (usual ??= compile(standIns));
    const isExact = holdsExactNumbers(value);
    const { errors } = validator.validate(isExact || large.length > 0 ? parse(json, standIns) : value);

    const hasLongFraction = isExact && /\.\d/.test(json);
    const isLeftToApi = ({ keyword }: OutputUnit) =>
      keyword === 'multipleOf'
        ? isExact || large.length > 0
        : hasLongFraction && NEED_EVERY_DIGIT.has(keyword);
    const originals = new Map([...standIns].map(([integer, standIn]) => [String(standIn), String(integer)]));
    return causesIn(errors)
      .filter((cause) => !isLeftToApi(cause))
      .map((cause) => ({
        ...cause,
        error: cause.error.replace(/-?\d{16}/g, (text) => originals.get(text) ?? text),
      }));
  };
}

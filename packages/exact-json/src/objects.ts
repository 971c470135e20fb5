import { isExactNumber } from './numbers.ts';

type JsonObject = Record<string, unknown>;

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);

/** For lenient reading, in which a value of the wrong type counts as empty. */
export const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const inKeyOrder = <T>(object: Record<string, T>) =>
  Object.fromEntries(Object.entries(object).toSorted(([a], [b]) => (a < b ? -1 : 1)));

/** The same text for equal values, in whatever order their keys were written. */
export const sortedJson = (value: unknown) =>
  JSON.stringify(value, (_key, each: unknown) => (isJsonObject(each) ? inKeyOrder(each) : each));

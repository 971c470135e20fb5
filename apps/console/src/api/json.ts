import { isJsonObject, listOf, parseExact } from '@berth/exact-json';

export { isJsonObject, listOf, objectOf } from '@berth/exact-json';

/** What a server sends is read leniently: a part of the wrong type counts as absent. */
export type Json = Record<string, unknown>;

export const objectsOf = (value: unknown): Json[] => listOf(value).filter(isJsonObject);
export const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
export const numberOf = (value: unknown) => (typeof value === 'number' ? value : undefined);

export function parseJson(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

export const pretty = (value: unknown) => JSON.stringify(value, null, 2) ?? '';

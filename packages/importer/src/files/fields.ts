/** Files are read loosely, since each client has fields of its own and allows unknown ones. */
import { listOf, objectOf } from '@berth/exact-json';

export type Fields = Record<string, unknown>;

export function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return value;
  return typeof value === 'bigint' ? value.toString() : JSON.stringify(value);
}

export const textsOf = (value: unknown) => listOf(value).flatMap((each) => textOf(each) ?? []);

export const textsByName = (value: unknown): Record<string, string> =>
  Object.fromEntries(
    Object.entries(objectOf(value)).flatMap(([name, each]) => {
      const text = textOf(each);
      return text === undefined ? [] : [[name.trim(), text]];
    }),
  );

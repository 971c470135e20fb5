/** Files are read loosely, since each client has fields of its own and allows unknown ones. */

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return value;
  return typeof value === 'bigint' ? value.toString() : JSON.stringify(value);
}

export const textsOf = (value: unknown) => listOf(value).flatMap((each) => textOf(each) ?? []);

export const textsByName = (value: unknown): Record<string, string> =>
  Object.fromEntries(
    Object.entries(fieldsOf(value)).flatMap(([name, each]) => {
      const text = textOf(each);
      return text === undefined ? [] : [[name.trim(), text]];
    }),
  );

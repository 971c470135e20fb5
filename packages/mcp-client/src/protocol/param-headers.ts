/** Revision 2026-07-28 repeats some arguments in headers. This module imports nothing, so the console can use it. */

export interface ParamHeader {
  /** In lower case. */
  header: string;
  path: string[];
}

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The properties of an input schema that are marked `x-mcp-header`. */
export function paramHeadersOf(schema: unknown, path: string[] = []): ParamHeader[] {
  if (!isObject(schema)) return [];
  const name = schema['x-mcp-header'];
  if (typeof name === 'string' && TOKEN.test(name) && path.length > 0)
    return [{ header: `mcp-param-${name.toLowerCase()}`, path }];
  const properties = isObject(schema.properties) ? Object.entries(schema.properties) : [];
  return properties.flatMap(([key, property]) => paramHeadersOf(property, [...path, key]));
}

/** Undefined where no header is due: the argument is absent, null, or no plain value. */
export function argumentAt(input: unknown, path: string[]): string | number | boolean | undefined {
  const value = path.reduce(
    (at, key) => (isObject(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    input,
  );
  if (JSON.isRawJSON(value)) return value.rawJSON;
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? value
    : undefined;
}

/** Only where it must be, since proxies route by the plain value. */
export const encodeHeader = (text: string) =>
  /^(?!=\?)[!-~]+$/.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;

/** Undefined for a value that claims to be base64, and is not. */
export function decodeHeader(value: string): string | undefined {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(value)?.[1];
  if (encoded === undefined) return value;
  const bytes = Buffer.from(encoded, 'base64');
  return bytes.toString('base64') === encoded ? bytes.toString() : undefined;
}

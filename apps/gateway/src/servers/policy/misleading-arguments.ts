/** A server can read arguments more loosely than a rule does: Go ignores a key's case, and pydantic takes "true" for true. */
import { isJsonObject, type JsonObject } from '@berth/contracts';
import { isExactNumber } from '@berth/exact-json';

/** Also folds the Kelvin sign and the long s, as Go does. */
const folded = (name: string) => name.toUpperCase().toLowerCase();

export const propertiesOf = (schema: unknown): JsonObject =>
  isJsonObject(schema) && isJsonObject(schema.properties) ? schema.properties : {};

function typeOf(value: unknown): string {
  if (isExactNumber(value)) return 'number';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** Undefined if the schema does not say. */
function typesIn(schema: unknown): string[] | undefined {
  if (!isJsonObject(schema)) return undefined;
  if (schema.type !== undefined)
    return [schema.type].flat().map((type) => (type === 'integer' ? 'number' : String(type as string)));
  const parts = schema.anyOf ?? schema.oneOf;
  const types = Array.isArray(parts) ? parts.map(typesIn) : [undefined];
  return types.includes(undefined) ? undefined : (types.flat() as string[]);
}

function faultIn(value: unknown, schema: unknown, path: string): string | undefined {
  if (value === null || !isJsonObject(schema)) return undefined;
  const types = schema.type === typeOf(value) ? undefined : typesIn(schema);
  if (types && !types.includes(typeOf(value))) return `\`${path}\` must be of the type ${types.join(' or ')}`;
  if (typeof value !== 'object' || isExactNumber(value)) return undefined;
  if (!Array.isArray(value)) return misleadingArgument(value as JsonObject, schema, undefined, `${path}.`);
  for (const item of value) {
    const fault = faultIn(item, schema.items, `${path}[]`);
    if (fault) return fault;
  }
  return undefined;
}

/** Reports an argument among `read` that the server might interpret differently from a rule. */
export function misleadingArgument(
  args: JsonObject,
  schema: unknown,
  read?: ReadonlySet<string>,
  path = '',
): string | undefined {
  const properties = propertiesOf(schema);
  let spellings: Map<string, string> | undefined;
  for (const key of Object.keys(args)) {
    if (Object.hasOwn(properties, key)) {
      const fault = (read?.has(key) ?? true) && faultIn(args[key], properties[key], path + key);
      if (fault) return fault;
    } else if (!read?.has(key)) {
      spellings ??= new Map(Array.from(read ?? Object.keys(properties), (name) => [folded(name), name]));
      const meant = spellings.get(folded(key));
      if (meant) return `\`${path}${key}\` must be spelt \`${meant}\``;
    }
  }
  return undefined;
}

/** The caller's values for fixed arguments are dropped, in any letter case. */
export function withFixed(args: JsonObject, fixed: JsonObject | undefined, schema: unknown): JsonObject {
  if (!fixed) return args;
  const taken = new Set(Object.keys(fixed).map(folded));
  const isFree = (key: string) => !taken.has(folded(key)) || Object.hasOwn(propertiesOf(schema), key);
  return { ...Object.fromEntries(Object.entries(args).filter(([key]) => isFree(key))), ...fixed };
}

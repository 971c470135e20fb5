import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@berth/contracts';
import { listOf, objectOf, shortened, textOf, textsOf } from './document.ts';

export const LONGEST_NOTE = 400;
const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']);
const COUNTS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];
const BOUNDS = { minimum: 'exclusiveMinimum', maximum: 'exclusiveMaximum' };
const NOTES = new Set(['description', 'default', 'deprecated', 'format']);

/** Compiling takes no time to speak of; only the sandbox runs one. Other languages' patterns are dropped. */
function isPattern(pattern: unknown): boolean {
  try {
    return typeof pattern === 'string' && Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

/** The keywords of a schema that hold no other schema, in 2020-12's spelling. Ill-formed ones are dropped. */
export function ownKeywords(source: JsonObject, isDescribed: boolean): JsonObject {
  const own: JsonObject = {};
  const types = [...new Set(textsOf([source.type].flat()))].filter((type) => TYPES.has(type));
  if (types.length > 0) own.type = types.length === 1 ? types[0] : types;
  const description = isDescribed && (textOf(source.description) ?? textOf(source.title));
  if (description) own.description = shortened(description, LONGEST_NOTE);

  if (
    source.type === 'file' ||
    source.format === 'binary' ||
    (source.contentMediaType && !source.contentEncoding)
  )
    return { ...own, type: 'string', format: 'binary', contentEncoding: 'base64' };
  if (typeof source.format === 'string') own.format = source.format;
  if (isDescribed && own.type === 'integer' && /^u?int64$/.test(String(own.format)))
    own.description = `${textOf(own.description) ?? ''} (Past 15 digits, give it as a string.)`.trim();
  // YAML reads `enum: [1, 2]` as numbers even where the type says that they are text.
  const typed = (value: unknown) =>
    own.type === 'string' ? (textOf(value) ?? (typeof value === 'boolean' ? String(value) : value)) : value;
  if (listOf(source.enum).length > 0) own.enum = [...new Set(listOf(source.enum).map(typed))];
  for (const key of ['const', 'default']) if (key in source) own[key] = typed(source[key]);
  for (const key of ['uniqueItems', 'deprecated']) if (source[key] === true) own[key] = true;
  for (const key of COUNTS)
    if (Number.isInteger(source[key]) && Number(source[key]) >= 0) own[key] = source[key];
  for (const [bound, exclusive] of Object.entries(BOUNDS)) {
    if (Number.isFinite(source[bound])) own[source[exclusive] === true ? exclusive : bound] = source[bound];
    if (Number.isFinite(source[exclusive])) own[exclusive] = source[exclusive];
  }
  if (Number.isFinite(source.multipleOf) && Number(source.multipleOf) > 0) own.multipleOf = source.multipleOf;
  if (isPattern(source.pattern)) own.pattern = source.pattern;
  return own;
}

const isFree = (key: string) => NOTES.has(key) || key === 'properties' || key === 'required';

/** One schema where the parts agree, which lets a body's properties be arguments. The rest stay in `allOf`. */
export function mergeAllOf(own: JsonObject, parts: JsonObject[]): JsonObject {
  let merged = own;
  const apart: JsonObject[] = [];
  for (const part of parts) {
    const base = merged;
    if (
      Object.keys(part).some((key) => !isFree(key) && key in base && !isDeepStrictEqual(base[key], part[key]))
    ) {
      apart.push(part);
      continue;
    }
    const properties = new Map(Object.entries(objectOf(part.properties)));
    for (const [name, each] of Object.entries(objectOf(base.properties)))
      properties.set(
        name,
        properties.has(name) ? mergeAllOf(objectOf(each), [objectOf(properties.get(name))]) : each,
      );
    const required = [...new Set([...textsOf(base.required), ...textsOf(part.required)])];
    merged = {
      ...part,
      ...base,
      ...(properties.size > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
    };
  }
  return apart.length > 0 ? { ...merged, allOf: [...listOf(merged.allOf), ...apart] } : merged;
}

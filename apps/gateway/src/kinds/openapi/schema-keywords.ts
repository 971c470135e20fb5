import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@berth/contracts';
import {
  booleanOf,
  isObject,
  isTrue,
  listOf,
  numberOf,
  objectOf,
  shortened,
  textOf,
  textsOf,
  Unquoted,
} from './values.ts';

export const LONGEST_NOTE = 400;
const LONGEST_EXAMPLE = 80;
const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']);
const TYPE_NAMES = new Map(
  Object.entries({ int: 'integer', long: 'integer', float: 'number', double: 'number', bool: 'boolean' }),
);
const COUNTS = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];
const BOUNDS = { minimum: 'exclusiveMinimum', maximum: 'exclusiveMaximum' };
const NOTES = new Set(['description', 'default', 'examples', 'deprecated', 'format']);
const UNCHECKED = [
  'not',
  'if',
  'contains',
  'propertyNames',
  'patternProperties',
  'dependencies',
  'dependentRequired',
  'dependentSchemas',
  'unevaluatedItems',
  'unevaluatedProperties',
  '$dynamicRef',
];

/** The schema for raw bytes, which JSON carries as base64. */
export const BYTES = { type: 'string', format: 'binary', contentEncoding: 'base64' };
export const TEXT_TYPE =
  /^text\/|[/+-](json|jsonl|ndjson|json-seq|xml|yaml|toml|csv|graphql|sql|jwt|javascript|urlencoded)\s*(;|$)/i;

/**
 * Compiling a pattern is cheap, and only the sandbox runs it. Other languages allow escapes such as `\_` and
 * `\-`, which JavaScript's Unicode mode accepts only as `\xNN`.
 */
function patternOf(given: unknown): string | undefined {
  const pattern = textOf(given);
  const coded = pattern?.replace(/\\([^])/g, (whole, mark: string) =>
    /[ !"#%&',:;<=>@_`~-]/.test(mark) ? `\\x${mark.charCodeAt(0).toString(16)}` : whole,
  );
  return [pattern, coded].find((each) => {
    try {
      return each !== undefined && Boolean(new RegExp(each, 'u'));
    } catch {
      return false;
    }
  });
}

function typesOf({ type }: JsonObject): string[] {
  const names = [type]
    .flat()
    .map((each) => (each === null && Array.isArray(type) ? 'null' : (textOf(each) ?? '')));
  const known = names.map((name) => TYPE_NAMES.get(name.toLowerCase()) ?? name.toLowerCase());
  return [...new Set(known)].filter((name) => TYPES.has(name));
}

function limitsOf(source: JsonObject): JsonObject {
  const own: JsonObject = {};
  for (const key of COUNTS) {
    const count = numberOf(source[key]);
    if (Number.isInteger(count) && Number(count) >= 0) own[key] = count;
  }
  for (const [bound, exclusive] of Object.entries(BOUNDS)) {
    const [plain, strict] = [numberOf(source[bound]), numberOf(source[exclusive])];
    if (plain !== undefined) own[isTrue(source[exclusive]) ? exclusive : bound] = plain;
    if (strict !== undefined) own[exclusive] = strict;
  }
  const step = numberOf(source.multipleOf);
  if (typeof step === 'number' && step > 0) own.multipleOf = step;
  const pattern = patternOf(source.pattern);
  return pattern === undefined ? own : { ...own, pattern };
}

/** The keywords of a schema that constrain a value, and that its tool does not check. */
export function uncheckedIn(source: JsonObject): string[] {
  const unread = [...COUNTS, ...Object.keys(BOUNDS), 'multipleOf'].filter(
    (key) => (source[key] ?? undefined) !== undefined && numberOf(source[key]) === undefined,
  );
  const isForeign = source.pattern !== undefined && patternOf(source.pattern) === undefined;
  return [...UNCHECKED.filter((key) => key in source), ...unread, ...(isForeign ? ['pattern'] : [])];
}

/** The keywords of a schema that hold no other schema, in 2020-12's spelling. */
export function ownKeywords(source: JsonObject, isDescribed: boolean): JsonObject {
  const own: JsonObject = {};
  const types = typesOf(source);
  if (types.length > 0) own.type = types.length === 1 ? types[0] : types;
  const description = isDescribed && (textOf(source.description) ?? textOf(source.title));
  if (description) own.description = shortened(description, LONGEST_NOTE);

  const [mediaType, encoding] = [textOf(source.contentMediaType), textOf(source.contentEncoding)];
  if (mediaType) own.contentMediaType = mediaType;
  const isBytes =
    source.type === 'file' || source.format === 'binary' || (mediaType && !TEXT_TYPE.test(mediaType));
  if (
    isBytes &&
    (!encoding || encoding === 'binary') &&
    !types.includes('array') &&
    !types.includes('object')
  )
    return { ...own, ...BYTES, ...(types.includes('null') && { type: ['string', 'null'] }) };
  if (encoding) own.contentEncoding = encoding;
  if (typeof source.format === 'string' && source.format !== 'binary') own.format = source.format;
  if (isDescribed && own.type === 'integer' && /^u?int64$/.test(String(own.format)))
    own.description = `${textOf(own.description) ?? ''} (Past 15 digits, give it as a string.)`.trim();
  if (listOf(source.enum).length > 0) own.enum = source.enum;
  for (const key of ['const', 'default']) if (key in source) own[key] = source[key];
  const example = source.example ?? listOf(source.examples)[0];
  if (isDescribed && !own.enum && (textOf(example)?.length ?? Infinity) <= LONGEST_EXAMPLE)
    own.examples = [example];
  for (const key of ['uniqueItems', 'deprecated']) if (isTrue(source[key])) own[key] = true;
  return { ...own, ...limitsOf(source) };
}

/** Converts a value to its schema's type: YAML reads the string `01` as a number, and authors quote numbers. */
function typed(value: unknown, schema: JsonObject): unknown {
  const types = textsOf(schema.type);
  if (Array.isArray(value)) return value.map((item) => typed(item, objectOf(schema.items)));
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [
        key,
        typed(each, objectOf(objectOf(schema.properties)[key])),
      ]),
    );
  if (types.length === 0 || (typeof value === 'string' && types.includes('string'))) return value;
  const plain = value instanceof Unquoted ? value.value : value;
  if (plain === null && types.includes('null')) return null;
  return (
    (types.includes('number') || types.includes('integer') ? numberOf(value) : undefined) ??
    (types.includes('boolean') ? booleanOf(value) : undefined) ??
    (types.includes('string') ? textOf(value) : undefined) ??
    plain
  );
}

/** For a schema whose parts have been merged, since the type may come from another part than the values. */
export function withTypedValues(schema: JsonObject): JsonObject {
  const own = { ...schema };
  // Swagger 2 documents often put the values of a list's items on the list.
  if (own.type === 'array' && listOf(own.enum).some((each) => textOf(each) !== undefined)) {
    own.items = withTypedValues({ enum: own.enum, ...objectOf(own.items) });
    delete own.enum;
  }
  for (const key of ['const', 'default']) if (key in own) own[key] = typed(own[key], own);
  for (const key of ['enum', 'examples'])
    if (key in own) own[key] = [...new Set(listOf(own[key]).map((each) => typed(each, own)))];
  return own;
}

export function orNull(schema: JsonObject): JsonObject {
  if (['$ref', 'allOf', 'anyOf', 'const'].some((key) => key in schema)) {
    const { description, ...rest } = schema;
    return { ...(description !== undefined && { description }), anyOf: [rest, { type: 'null' }] };
  }
  return {
    ...schema,
    ...(schema.type !== undefined && { type: [...new Set([schema.type, 'null'].flat())] }),
    ...(Array.isArray(schema.enum) && { enum: [...new Set([...listOf(schema.enum), null])] }),
  };
}

export const noted = (schema: JsonObject, note: string): JsonObject => ({
  ...schema,
  description: [textOf(schema.description), note].filter(Boolean).join(' '),
});

const isFree = (key: string) => NOTES.has(key) || key === 'properties' || key === 'required';

/** A subtype often narrows the `enum` that it inherits. */
function withSharedValues(one: JsonObject, other: JsonObject): [JsonObject, JsonObject] {
  const others = new Set(listOf(other.enum).map((value) => JSON.stringify(value)));
  const shared = listOf(one.enum).filter((value) => others.has(JSON.stringify(value)));
  return shared.length > 0
    ? [
        { ...one, enum: shared },
        { ...other, enum: shared },
      ]
    : [one, other];
}

/** Merges compatible parts into one schema, so that a body's properties can be arguments. The rest stay in `allOf`. */
export function mergeAllOf(own: JsonObject, parts: JsonObject[]): JsonObject {
  let merged = own;
  const apart: JsonObject[] = [];
  for (const each of parts) {
    const [base, part] = withSharedValues(merged, each);
    if (
      Object.keys(part).some((key) => !isFree(key) && key in base && !isDeepStrictEqual(base[key], part[key]))
    ) {
      apart.push(part);
      continue;
    }
    const properties = new Map(Object.entries(objectOf(part.properties)));
    for (const [name, property] of Object.entries(objectOf(base.properties)))
      properties.set(
        name,
        properties.has(name)
          ? withTypedValues(mergeAllOf(objectOf(property), [objectOf(properties.get(name))]))
          : property,
      );
    const required = [...new Set([...textsOf(base.required), ...textsOf(part.required)])];
    merged = {
      ...part,
      ...base,
      ...(properties.size > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
    };
  }
  if (merged.properties && parts.length > 0) {
    // What is inherited comes first, since some APIs read a discriminator only there.
    const all = objectOf(merged.properties);
    const names = [...parts, own].flatMap(({ properties }) => Object.keys(objectOf(properties)));
    const ordered = names.filter((name) => Object.hasOwn(all, name)).map((name) => [name, all[name]]);
    merged = { ...merged, properties: Object.fromEntries(ordered) };
  }
  return apart.length > 0 ? { ...merged, allOf: [...listOf(merged.allOf), ...apart] } : merged;
}

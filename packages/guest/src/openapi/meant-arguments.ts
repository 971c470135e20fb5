/**
 * Reads arguments as they were meant. Models send null for what they would leave out. Most clients are JavaScript,
 * and cannot send a large integer as a number, so it may come as a string of digits.
 */
import { readNumber } from '@berth/exact-json';
import type { JsonObject } from '@berth/mcp';
import { isNested } from './spelling.ts';

const DIGITS = /^(0|-?[1-9]\d*)$/;

const childOf = (parent: unknown, key: string) =>
  isNested(parent) && Object.hasOwn(parent, key) ? (parent as JsonObject)[key] : undefined;

const targetOf = ($ref: string, root: JsonObject) =>
  childOf(root.$defs, $ref.slice($ref.lastIndexOf('/') + 1));

interface Combining {
  $ref?: string;
  allOf?: unknown[];
  anyOf?: unknown[];
}

function admitsNull(schema: unknown, root: JsonObject): boolean {
  if (!isNested(schema)) return true;
  const { $ref, allOf = [], anyOf } = schema as Combining;
  const { type = 'null', enum: values = [null], const: only = null } = schema as JsonObject;
  return (
    [type].flat().includes('null') &&
    [values].flat().includes(null) &&
    only === null &&
    [...allOf, $ref && targetOf($ref, root)].every((part) => admitsNull(part, root)) &&
    (anyOf?.some((branch) => admitsNull(branch, root)) ?? true)
  );
}

function isLeftOut(key: string, schemas: JsonObject[], root: JsonObject): boolean {
  const declared = schemas.map(({ properties }) => childOf(properties, key)).filter(Boolean);
  return declared.length > 0 && !declared.some((schema) => admitsNull(schema, root));
}

/** Each of the schemas, with all that they refer to or combine. */
function spread(schemas: unknown[], root: JsonObject): JsonObject[] {
  const found = new Set(schemas);
  for (const schema of found) {
    if (!isNested(schema)) continue;
    const { $ref, allOf = [], anyOf = [] } = schema as Combining;
    if ($ref) found.add(targetOf($ref, root));
    for (const part of [...allOf, ...anyOf]) found.add(part);
  }
  return [...found].filter(isNested) as JsonObject[];
}

function isMeantAsInteger(text: string, schemas: JsonObject[]): boolean {
  const types = schemas.flatMap(({ type }) => type);
  if (!DIGITS.test(text) || types.includes('string') || !types.includes('integer')) return false;
  return (
    !Number.isSafeInteger(Number(text)) ||
    schemas.some(({ format }) => format === 'int64' || format === 'uint64')
  );
}

/** A copy in which such nulls are gone, and such strings are the numbers that the API expects. */
export function asMeant(value: unknown, root: JsonObject, given: unknown[] = [root]): unknown {
  if (typeof value !== 'string' && !isNested(value)) return value;
  const schemas = spread(given, root);
  if (typeof value === 'string') return isMeantAsInteger(value, schemas) ? readNumber(value) : value;
  const isList = Array.isArray(value);
  const kept = Object.entries(value).filter(
    ([key, child]) => child !== null || isList || !isLeftOut(key, schemas, root),
  );
  const entries = kept.map(([key, child]): [string, unknown] => {
    const own = schemas.map((schema) =>
      isList
        ? (childOf(schema.prefixItems, key) ?? schema.items)
        : (childOf(schema.properties, key) ?? schema.additionalProperties),
    );
    return [key, asMeant(child, root, own)];
  });
  return isList ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

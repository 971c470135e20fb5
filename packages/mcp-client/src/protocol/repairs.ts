/** Common departures from the specification, for which a client would refuse a whole list or result. */
import { isJsonObject } from '@berth/exact-json';
import type { JsonObject } from '@berth/mcp/runtime';

export type Definition = { name: string } & JsonObject;

/** Many languages write null for a field that is not set. */
export function withoutNulls(value: unknown): JsonObject {
  if (!isJsonObject(value)) return {};
  if (!Object.values(value).includes(null)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
}

/** PHP writes an empty object as an empty list. */
const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;

/** The fields that hold more of the protocol's own. Schemas and `_meta` are data, in which a null may be meant. */
const OBJECT_FIELDS = ['annotations', 'resource'];
const LIST_FIELDS = ['arguments', 'content', 'contents', 'icons', 'messages'];

function repaired(given: unknown): JsonObject {
  const fields = { ...withoutNulls(given) };
  if (isEmptyList(fields._meta)) delete fields._meta;
  for (const key of OBJECT_FIELDS) if (key in fields) fields[key] = repaired(fields[key]);
  for (const key of LIST_FIELDS) {
    const value = fields[key];
    // A prompt's message has one block as its content.
    if (key in fields)
      fields[key] = Array.isArray(value)
        ? value.map(repaired)
        : isJsonObject(value)
          ? repaired(value)
          : value;
  }
  return fields;
}

function repairedSchema(given: unknown): JsonObject {
  const schema = withoutNulls(given);
  return isEmptyList(schema.properties) ? { ...schema, properties: {} } : schema;
}

export function repairDefinition(given: unknown, isTool: boolean): Definition {
  const definition = repaired(given);
  definition.name ??= definition.uri ?? definition.uriTemplate;
  if (!isTool) return definition as Definition;
  // The SDKs' low-level servers let a schema leave out its type.
  definition.inputSchema = { type: 'object', ...repairedSchema(definition.inputSchema) };
  if (isJsonObject(definition.outputSchema) && isEmptyList(definition.outputSchema.properties))
    definition.outputSchema = repairedSchema(definition.outputSchema);
  return definition as Definition;
}

/** For the revisions before 2026-07-28, in which no field of a result can be null. */
export function repairResult(given: JsonObject, method: string): JsonObject {
  const result = repaired(given);
  // Clients of those revisions take a missing `content` as empty, and later ones refuse it.
  if (method === 'tools/call') result.content ??= [];
  if (result.completion) result.completion = { values: [], ...withoutNulls(result.completion) };
  return result;
}

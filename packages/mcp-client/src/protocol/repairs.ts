/** Common departures from the specification, for which a client would refuse a whole list or result. */
import type { JsonObject } from '@berth/mcp/runtime';

export type Definition = { name: string } & JsonObject;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);

/** Many languages write null for a field that is not set. */
export function withoutNulls(value: unknown): JsonObject {
  if (!isObject(value)) return {};
  if (!Object.values(value).includes(null)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
}

const inEach = (items: unknown) => (Array.isArray(items) ? items.map(withoutNulls) : items);

export function repairDefinition(given: unknown, isTool: boolean): Definition {
  const definition = { ...withoutNulls(given) };
  if (definition.annotations) definition.annotations = withoutNulls(definition.annotations);
  if (definition.arguments) definition.arguments = inEach(definition.arguments);
  // The SDKs' low-level servers let a schema leave out its type.
  if (isTool) definition.inputSchema = { type: 'object', ...withoutNulls(definition.inputSchema) };
  return definition as Definition;
}

/** For the revisions before 2026-07-28, in which no field of a result can be null. */
export function repairResult(given: JsonObject): JsonObject {
  const result = withoutNulls(given);
  for (const key of ['content', 'contents']) if (key in result) result[key] = inEach(result[key]);
  return result;
}

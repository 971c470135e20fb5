import type { JsonObject, Policy, ToolSettings } from '@berth/contracts';
import { isJsonObject } from '@berth/exact-json';
import { settingsOf } from './policy-edits.ts';

function withoutFixed(schema: unknown, fixed: JsonObject): unknown {
  if (!isJsonObject(schema)) return schema;
  const isFree = (name: unknown) => !Object.hasOwn(fixed, String(name));
  const { properties, required } = schema;
  const parts = ['allOf', 'anyOf', 'oneOf'].flatMap((keyword) =>
    Array.isArray(schema[keyword])
      ? [[keyword, schema[keyword].map((part) => withoutFixed(part, fixed))]]
      : [],
  );
  return {
    ...schema,
    ...Object.fromEntries(parts),
    ...(isJsonObject(properties) && {
      properties: Object.fromEntries(Object.entries(properties).filter(([name]) => isFree(name))),
    }),
    ...(Array.isArray(required) && { required: required.filter(isFree) }),
  };
}

/** A tool's definition as its callers get it. */
export function shapedTool(tool: JsonObject, settings: ToolSettings): JsonObject {
  const { name = tool.name, description = tool.description, fixed } = settings;
  const inputSchema = fixed ? withoutFixed(tool.inputSchema, fixed) : tool.inputSchema;
  return { ...tool, name, description, inputSchema };
}

/** The server's own names for the tools that the policy renames, by the names that callers see. */
export const renamedBy = ({ tools = {} }: Policy): Map<string, string> =>
  new Map(Object.entries(tools).flatMap(([own, { name, hidden }]) => (name && !hidden ? [[name, own]] : [])));

/** Those of a manifest's tools that any caller is offered, as they appear. */
export function shapedTools(policy: Policy, tools: JsonObject[]): JsonObject[] {
  const renamed = renamedBy(policy);
  return tools.flatMap((tool) => {
    const settings = settingsOf(policy, String(tool.name));
    const hasLostName = settings.name === undefined && renamed.has(String(tool.name));
    return settings.hidden || hasLostName ? [] : [shapedTool(tool, settings)];
  });
}

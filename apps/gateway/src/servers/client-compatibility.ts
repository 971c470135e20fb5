import { isJsonObject, type JsonObject, type Manifest } from '@berth/contracts';
import { LONGEST_NAME } from './plain-name.ts';

/** Handles definitions that some clients refuse: repairs them if nothing is lost, and otherwise warns. */

const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const SCHEMAS = [
  'items',
  'prefixItems',
  'additionalProperties',
  'anyOf',
  'oneOf',
  'allOf',
  'not',
  'if',
  'then',
  'else',
];

/** An array without `items` takes anything, and so does one with `items: {}`, which strict clients insist on. */
function withItems(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withItems);
  if (!isJsonObject(schema)) return schema;
  const repaired = { ...schema };
  for (const key of SCHEMAS) if (key in schema) repaired[key] = withItems(schema[key]);
  for (const key of SCHEMA_MAPS) {
    const map = schema[key];
    if (!isJsonObject(map)) continue;
    repaired[key] = Object.fromEntries(Object.entries(map).map(([name, each]) => [name, withItems(each)]));
  }
  // `items` would change what `unevaluatedItems` applies to.
  if ([schema.type].flat().includes('array') && !('unevaluatedItems' in schema)) repaired.items ??= {};
  return repaired;
}

export function repairTool<Tool extends JsonObject>(tool: Tool): Tool {
  return { ...tool, inputSchema: withItems(tool.inputSchema) };
}

function toolWarnings({ name, inputSchema }: Manifest['tools'][number]): string[] {
  const union = ['anyOf', 'oneOf', 'allOf'].find((key) => isJsonObject(inputSchema) && key in inputSchema);
  return [
    name.length > LONGEST_NAME &&
      `has a name longer than ${LONGEST_NAME} characters, which some clients refuse`,
    /[^\w-]/.test(name) &&
      'has a name with more than letters, digits, - and _ in it, which some clients refuse',
    union &&
      `has ${union} at the root of its input schema, and some clients then hide every tool. Put it under a property`,
  ].flatMap((problem) => (problem ? [`The tool "${name}" ${problem}.`] : []));
}

export const clientWarnings = ({ tools }: Manifest) => tools.flatMap(toolWarnings);

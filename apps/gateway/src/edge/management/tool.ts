import type { IncomingMessage } from 'node:http';
import { isJsonObject, type JsonObject, type Permission, type ToolDescription } from '@berth/contracts';
import { z } from 'zod';
import { jsonSchemaOf } from '../../core/json-schema.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { takesDetail } from './brief-result.ts';

export interface ToolCall {
  by: Actor;
  http: IncomingMessage;
  signal: AbortSignal;
  idempotencyKey: unknown;
  progress: (line: string) => void;
}

export interface ProjectCall extends ToolCall {
  project: OwnedProject;
  /** The agent asked for all of a result that is usually brief. */
  isDetailed: boolean;
}

export interface Tool extends ToolDescription {
  permission: Permission;
  /** The tool also takes `project_id`, which is read before `input` is parsed. */
  inProject: boolean;
  input: z.ZodType;
  run(input: never, call: ToolCall): Promise<object>;
}

/** For a tool that does not map to a single REST operation. Other tools are declared with their operation. */
export const projectTool = <Input>(
  tool: ToolDescription & {
    permission?: Permission;
    input: z.ZodType<Input>;
    run: (input: Input, call: ProjectCall) => Promise<object>;
  },
): Tool => ({ permission: tool.effect === 'reads' ? 'read' : 'manage', ...tool, inProject: true });

export interface ToolGroup {
  readonly tools: Tool[];
}

/** Left out of tools' schemas to save tokens. Validation errors explain them. */
const OMITTED_KEYWORDS = new Set([
  'pattern',
  'format',
  'propertyNames',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'minimum',
  'exclusiveMinimum',
]);

function isOmitted(keyword: string, value: unknown, depth: number): boolean {
  if (keyword === 'description') return depth > 2;
  if (keyword === 'maximum') return Number(value) >= 2 ** 31 - 1;
  if (keyword === 'default') return ['{}', '[]', 'false'].includes(JSON.stringify(value));
  return OMITTED_KEYWORDS.has(keyword) || (keyword === 'additionalProperties' && value === false);
}

/** Alternatives such as `{secret}` and `{connection}` are shown as one object with the fields of all. */
function withObjectsMerged(alternatives: JsonObject[]): JsonObject[] {
  const objects = alternatives.filter((each) => isJsonObject(each.properties));
  if (objects.length < 2) return alternatives;
  const fields = objects.flatMap((each) => Object.entries(each.properties as JsonObject));
  const merged = { type: 'object', properties: Object.fromEntries(fields) };
  return [...alternatives.filter((each) => !objects.includes(each)), merged];
}

/** Shrinks a schema to save tokens. Descriptions are kept only down to an argument's own fields; deeper ones are rarely used. */
function trimmed(schema: JsonObject, depth = 0): JsonObject {
  const anyOf = withObjectsMerged((schema.anyOf ?? []) as JsonObject[]);
  const [first, second, third] = anyOf;
  if (first && !second) return trimmed({ ...first, ...schema, anyOf: undefined }, depth);
  if (typeof first?.type === 'string' && !first.enum && second?.type === 'null' && !third)
    return trimmed({ ...first, ...schema, anyOf: undefined, type: [first.type, 'null'] }, depth);
  const inner = (keyword: string, value: unknown): unknown => {
    if (keyword === 'anyOf') return anyOf.map((each) => trimmed(each, depth));
    if (!isJsonObject(value) || keyword === 'default') return value;
    if (keyword === 'additionalProperties') return trimmed(value, depth + 1);
    if (keyword !== 'properties') return trimmed(value, depth);
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [name, trimmed(each as JsonObject, depth + 1)]),
    );
  };
  const said = Object.entries(schema).filter(
    ([keyword, value]) => value !== undefined && !isOmitted(keyword, value, depth),
  );
  return Object.fromEntries(said.map(([keyword, value]) => [keyword, inner(keyword, value)]));
}

export function definitionOf(tool: Tool): { name: string } & JsonObject {
  const { name, description, effect, isRepeatable, input, inProject, unlisted = [] } = tool;
  const schema = trimmed(jsonSchemaOf(input, { io: 'input' }));
  const properties = {
    ...(inProject && { project_id: { type: 'string' } }),
    ...Object.fromEntries(
      Object.entries(schema.properties ?? {}).filter(([field]) => !unlisted.includes(field)),
    ),
    ...(takesDetail(name) && { detail: { type: 'boolean' } }),
  };
  return {
    name,
    description,
    inputSchema: { ...schema, properties },
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'destroys' || effect === 'runs',
      // The hint has no meaning for a read-only tool, and defaults to false.
      ...(isRepeatable && { idempotentHint: true }),
      openWorldHint: effect === 'runs',
    },
  };
}

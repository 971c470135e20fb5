import type { IncomingMessage } from 'node:http';
import type { JsonObject, Permission, ToolDescription } from '@berth/contracts';
import type { Cancellation } from '@berth/hot-path';
import { z } from 'zod';
import { jsonSchemaOf } from '../../core/json-schema.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';

export interface ToolCall {
  by: Actor;
  http: IncomingMessage;
  cancellation: Cancellation;
  idempotencyKey: unknown;
  progress: (line: string) => void;
}

export interface ProjectCall extends ToolCall {
  project: OwnedProject;
}

export interface Tool extends ToolDescription {
  permission: Permission;
  /** It also takes `project_id`, which is read before `input` is. */
  inProject: boolean;
  input: z.ZodType;
  run(input: never, call: ToolCall): Promise<object>;
}

/** For a tool that is more than one operation of the REST API. Others are declared with their operation. */
export const projectTool = <Input>(
  tool: ToolDescription & {
    input: z.ZodType<Input>;
    run: (input: Input, call: ProjectCall) => Promise<object>;
  },
): Tool => ({ ...tool, permission: tool.effect === 'reads' ? 'read' : 'manage', inProject: true });

/** A group of tools, with the services that they call. */
export interface ToolGroup {
  readonly tools: Tool[];
}

const PROJECT_ID = { type: 'string', description: 'From list_projects. Leave it out if there is only one.' };

export function definitionOf(tool: Tool): { name: string } & JsonObject {
  const { name, description, effect, isRepeatable, input, inProject } = tool;
  const { properties, ...schema } = jsonSchemaOf(input, {
    io: 'input',
    // Patterns and the bounds of safe integers cost an agent tokens, and a refusal says the same in words.
    override({ jsonSchema }) {
      delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return {
    name,
    description,
    inputSchema: { ...schema, properties: { ...(inProject && { project_id: PROJECT_ID }), ...properties } },
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'destroys' || effect === 'runs',
      idempotentHint: effect === 'reads' || isRepeatable === true,
      openWorldHint: effect === 'runs',
    },
  };
}

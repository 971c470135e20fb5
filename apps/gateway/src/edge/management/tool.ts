import type { IncomingMessage } from 'node:http';
import type { Cancellation, JsonObject } from '@berth/contracts';
import { z } from 'zod';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';

export interface ToolCall {
  by: Actor;
  http: IncomingMessage;
  cancellation: Cancellation;
}

export interface ProjectCall extends ToolCall {
  project: OwnedProject;
}

/** `reads` needs the `read` scope, and the others `manage`. `runs` is for code whose effects we cannot know. */
export type Effect = 'reads' | 'changes' | 'destroys' | 'runs';

interface Description<Input> {
  name: string;
  description: string;
  effect: Effect;
  /** Of a tool that does not only read: calling it twice does no more than once. */
  isRepeatable?: boolean;
  input: z.ZodType<Input>;
}

export type Tool = Description<unknown> &
  (
    | { inProject: true; run(input: never, call: ProjectCall): Promise<object> }
    | { inProject: false; run(input: never, call: ToolCall): Promise<object> }
  );

/** A tool that also takes `project_id`, which is read before `input` is. */
export const projectTool = <Input>(
  description: Description<Input>,
  run: (input: Input, call: ProjectCall) => Promise<object>,
): Tool => ({ ...description, inProject: true, run });

export const tool = <Input>(
  description: Description<Input>,
  run: (input: Input, call: ToolCall) => Promise<object>,
): Tool => ({
  ...description,
  inProject: false,
  run,
});

/** A group of tools, with the services that they call. */
export interface Toolbox {
  readonly tools: Tool[];
}

const PROJECT_ID = { type: 'string', description: 'From list_projects. Leave it out if there is only one.' };

export function definitionOf({
  name,
  description,
  effect,
  isRepeatable,
  input,
  inProject,
}: Tool): { name: string } & JsonObject {
  const {
    $schema: _dialect,
    properties,
    ...schema
  } = z.toJSONSchema(input, {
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

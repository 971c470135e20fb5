import type { McpContent } from './content.ts';
import type { McpContext } from './context.ts';
import { nameOf } from './default-name.ts';
import type { Caller, JsonObject, Progress } from './host.ts';
import type { OutputOf, Schema } from './schema.ts';
import { traitsOf } from './traits.ts';
import type { Awaitable } from './values.ts';

export type McpToolProgress = Progress;

export type McpToolResult = {
  content: McpContent[];
  structuredContent?: JsonObject;
  isError?: boolean;
  _meta?: JsonObject;
};

export type McpToolReturn = Awaitable<McpToolResult> | AsyncGenerator<McpToolProgress, McpToolResult>;

/** A tool's input after parsing: `handle(input: Input<EchoTool>)`. */
export type Input<T extends { schema(): Schema }> = OutputOf<ReturnType<T['schema']>>;

/** One instance serves every call, so keep a call's state in local variables. */
export abstract class McpTool {
  name(): string {
    return nameOf(this, 'Tool');
  }

  description(): string {
    return traitsOf(this.constructor).description ?? '';
  }

  abstract schema(): Schema;

  outputSchema?(): Schema;

  /** Runs first, in the request, and so may ask the user before a task is made. What it returns is added to the input. */
  prepare?(input: object, context: McpContext): Awaitable<JsonObject | undefined>;

  /** Gets the parsed input, then what `@Handle` names, then an `McpContext`. */
  abstract handle(input: object, ...rest: unknown[]): McpToolReturn;

  /** False hides the tool from this caller, who can then not tell it from an unknown one. */
  shouldRegister?(caller: Caller): Awaitable<boolean>;
}

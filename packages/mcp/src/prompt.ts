import type { McpContent } from './content.ts';
import type { CompletionRequest, McpContext } from './context.ts';
import { nameOf } from './default-name.ts';
import type { Caller } from './host.ts';
import type { OutputOf, Schema } from './schema.ts';
import { traitsOf } from './traits.ts';
import type { Awaitable } from './values.ts';

export interface McpPromptMessage {
  role: 'user' | 'assistant';
  content: string | McpContent;
}

/** A prompt's arguments after parsing: `handle(args: Arguments<ReviewPrompt>)`. */
export type Arguments<T extends { arguments(): Schema }> = OutputOf<ReturnType<T['arguments']>>;

export abstract class McpPrompt {
  name(): string {
    return nameOf(this, 'Prompt');
  }

  description(): string {
    return traitsOf(this.constructor).description ?? '';
  }

  arguments?(): Schema;

  /** Gets the parsed arguments, then what `@Handle` names, then an `McpContext`. */
  abstract handle(args: object, ...rest: unknown[]): Awaitable<McpPromptMessage[]>;

  /** Suggests values for an argument. Without it, an enum's values are suggested. */
  complete?(request: CompletionRequest, context: McpContext): Awaitable<readonly string[]>;

  /** False hides the prompt from this caller, who can then not tell it from an unknown one. */
  shouldRegister?(caller: Caller): Awaitable<boolean>;
}

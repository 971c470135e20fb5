import type { Body } from './content.ts';
import type { CompletionRequest, McpContext } from './context.ts';
import type { Caller } from './host.ts';
import { traitsOf } from './traits.ts';
import type { Awaitable } from './values.ts';

export abstract class McpResource {
  /** A fixed URI, or a template such as `weather://{city}`. */
  abstract uri(): string;

  mimeType(): string {
    return 'text/plain';
  }

  description(): string {
    return traitsOf(this.constructor).description ?? '';
  }

  isTemplate(): boolean {
    return this.uri().includes('{');
  }

  /** Gets the template's variables, then what `@Handle` names, then an `McpContext`. Null is "not found". */
  abstract handle(params?: object, ...rest: unknown[]): Awaitable<Body | null>;

  /** Suggests values for a template variable. */
  complete?(request: CompletionRequest, context: McpContext): Awaitable<readonly string[]>;

  /** False hides the resource from this caller, who can then not tell it from an unknown one. */
  shouldRegister?(caller: Caller): Awaitable<boolean>;
}

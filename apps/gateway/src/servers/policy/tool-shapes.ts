import { type Caller, type JsonObject, type Policy, type ToolSettings } from '@berth/contracts';
import { renamedBy, shapedTool } from '@berth/server-model';
import { isAllowed } from '../../core/principal.ts';

/** How one policy renames and hides tools. Without a caller, a tool that only some callers may use counts as offered. */
export class ToolShapes {
  readonly settings: Map<string, ToolSettings>;
  readonly #renamed: Map<string, string>;
  readonly #shaped = new WeakMap<JsonObject, JsonObject>();

  constructor(policy: Policy) {
    this.settings = new Map(Object.entries(policy.tools ?? {}));
    this.#renamed = renamedBy(policy);
  }

  /** Undefined if callers have no tool by this name, whatever the server has. */
  ownName(shown: string, caller?: Caller): string | undefined {
    const own = this.#renamed.get(shown) ?? shown;
    return this.shownName(own, caller) === shown ? own : undefined;
  }

  /** Undefined if the tool is hidden, or if the policy has given its name to another tool. */
  shownName(own: string, caller?: Caller): string | undefined {
    const settings = this.settings.get(own);
    if (settings && (settings.hidden || (caller && !isAllowed(settings, caller)))) return undefined;
    return settings?.name ?? (this.#renamed.has(own) ? undefined : own);
  }

  offered<Tool extends JsonObject>(tools: Tool[], caller?: Caller): Tool[] {
    if (this.settings.size === 0) return tools;
    return tools
      .filter(({ name }) => this.shownName(String(name), caller) !== undefined)
      .map((tool) => this.#shape(tool) as Tool);
  }

  #shape(tool: JsonObject): JsonObject {
    const settings = this.settings.get(String(tool.name));
    if (!settings) return tool;
    const shaped = this.#shaped.get(tool) ?? shapedTool(tool, settings);
    this.#shaped.set(tool, shaped);
    return shaped;
  }
}

const shapes = new WeakMap<Policy, ToolShapes>();

export function shapesOf({ policy }: { policy: Policy }): ToolShapes {
  let known = shapes.get(policy);
  if (!known) shapes.set(policy, (known = new ToolShapes(policy)));
  return known;
}

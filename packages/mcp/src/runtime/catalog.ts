import { McpPrompt } from '../prompt.ts';
import { McpResource } from '../resource.ts';
import type { ClassOf } from '../server.ts';
import { McpTool } from '../tool.ts';
import { type Traits, traitsOf } from '../traits.ts';
import { describeValue } from '../values.ts';
import type { Item, MountedItem, ServerParts } from './mounted-item.ts';
import { MountedPrompt } from './mounted-prompt.ts';
import { MountedResource, RESOURCE_ANNOTATIONS } from './mounted-resource.ts';
import { MountedTool, TOOL_HINTS } from './mounted-tool.ts';

type Kind = 'server' | 'tool' | 'resource' | 'prompt';

/** The traits that mean something on only one kind of class. */
const OWN_TRAITS: Record<Kind, readonly (keyof Traits)[]> = {
  server: ['version', 'instructions'],
  tool: [...TOOL_HINTS, 'longRunning'],
  resource: RESOURCE_ANNOTATIONS,
  prompt: [],
};

/** A server's items, as its three arrays stood when this was made. */
export class Catalog {
  readonly tools: Map<string, MountedTool>;
  /** By URI or template. */
  readonly resources: Map<string, MountedResource>;
  readonly prompts: Map<string, MountedPrompt>;
  readonly warnings: string[] = [];
  readonly #serverParts: ServerParts;
  readonly #instances: Map<unknown, Item>;

  /** Items that the previous catalog had keep their instances, and so their state. */
  constructor(serverParts: ServerParts, previous?: Catalog) {
    const { server } = serverParts;
    this.#serverParts = serverParts;
    this.#instances = previous ? previous.#instances : new Map();
    this.#checkTraits('server', server.constructor);
    this.tools = this.#mount('tool', server['tools'], McpTool, MountedTool);
    this.resources = this.#mount('resource', server['resources'], McpResource, MountedResource);
    this.prompts = this.#mount('prompt', server['prompts'], McpPrompt, MountedPrompt);
  }

  #mount<T extends Item, M extends MountedItem<T>>(
    kind: Kind,
    types: ClassOf<T>[],
    base: abstract new () => T,
    Mounted: new (item: T, serverParts: ServerParts) => M,
  ): Map<string, M> {
    const list = `${describeValue(this.#serverParts.server.constructor)}.${kind}s`;
    if (!Array.isArray(types)) throw new TypeError(`${list} must be an array of classes.`);
    const mounted = new Map<string, M>();
    for (const [index, type] of types.entries()) {
      if (typeof type !== 'function' || !(type.prototype instanceof base)) {
        // Not `base.name`, which a bundler may change.
        const expected = `Mcp${kind.charAt(0).toUpperCase()}${kind.slice(1)}`;
        throw new TypeError(
          `${list}[${index}] is ${describeValue(type)}, not a class that extends ${expected}.`,
        );
      }
      this.#checkTraits(kind, type);
      const item = (this.#instances.get(type) as T | undefined) ?? this.#construct(type, base);
      this.#instances.set(type, item);
      const entry = new Mounted(item, this.#serverParts);
      const first = mounted.get(entry.key);
      if (first)
        this.warnings.push(
          `Duplicate ${kind} "${entry.key}": ${first.className} is served and ${entry.className} is not.`,
        );
      else mounted.set(entry.key, entry);
    }
    return mounted;
  }

  /** The resolver goes first, which is how an item gets constructor arguments. */
  #construct<T>(type: ClassOf<T>, base: abstract new () => T): T {
    const { resolver } = this.#serverParts;
    try {
      const resolved = resolver.has?.(type) === false ? undefined : resolver.resolve(type);
      if (resolved instanceof base) return resolved;
    } catch (error) {
      // Without `has`, throwing is a resolver's only way to say that a class is not one of its own.
      if (resolver.has) throw error;
    }
    if (type.length > 0) {
      this.warnings.push(
        `${type.name} was constructed without its arguments. Register an instance with the resolver, or use @Handle.`,
      );
    }
    return new type();
  }

  #checkTraits(kind: Kind, type: object): void {
    const traits = traitsOf(type);
    const name = describeValue(type);
    // Ignoring it would leave open what its author believes is closed.
    if (traits.scopes && kind !== 'tool') {
      throw new TypeError(
        `@Scopes works on tools, and ${name} is a ${kind}. Use shouldRegister(caller) on an item, or .oauth2({ scopes }) on a server.`,
      );
    }
    for (const [owner, keys] of Object.entries(OWN_TRAITS)) {
      if (owner !== kind && keys.some((key) => key in traits))
        this.warnings.push(`${name} is a ${kind}, so its decorators for a ${owner} have no effect.`);
    }
  }
}

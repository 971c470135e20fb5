import type { McpContext } from '../context.ts';
import type { Call, Caller, Host, JsonObject } from '../host.ts';
import { describeToken, type InjectToken, type McpResolver } from '../resolver.ts';
import { McpServer } from '../server.ts';
import { handleTokens, type Traits, traitsOf } from '../traits.ts';
import { type Awaitable, describeValue, isPromise, messageOf } from '../values.ts';
import { CallContext } from './call-context.ts';

/** What the items of one server share. */
export interface ServerParts {
  server: McpServer;
  resolver: McpResolver;
  env: Host['env'];
}

export interface Item {
  handle(input: object, ...rest: unknown[]): unknown;
  shouldRegister?(caller: Caller): Awaitable<boolean>;
}

/** A tool, resource or prompt as it is served: its one instance, and what is worked out once about it. */
export abstract class MountedItem<T extends Item = Item, Definition extends JsonObject = JsonObject> {
  readonly className: string;
  /** What callers ask for it by: a name or a URI. */
  abstract readonly key: string;
  /** Complete once `definition` has been read. */
  readonly warnings: string[] = [];
  protected readonly traits: Traits;
  readonly #tokens: InjectToken[];
  #definition: Definition | undefined;

  constructor(
    readonly item: T,
    private readonly serverParts: ServerParts,
  ) {
    this.className = describeValue(item.constructor);
    this.traits = traitsOf(item.constructor);
    if (typeof item.handle !== 'function') throw new TypeError(`${this.className} needs a handle() method.`);
    for (const [method, decorator] of Object.entries({ name: 'Name', description: 'Description' })) {
      const isShadowed = Object.hasOwn(item, method) && method in Object.getPrototypeOf(item);
      if (isShadowed && typeof Reflect.get(item, method) !== 'function')
        throw new TypeError(`${this.className}.${method} must be a method. Set it with @${decorator}('…').`);
    }

    const tokens = handleTokens(item);
    this.#tokens = tokens ?? [];
    // An empty @Handle() relies on reflection, so even its second parameter expects a dependency.
    const passed = tokens?.length === 0 ? 1 : this.#tokens.length + 2;
    if (item.handle.length > passed) {
      this.warnings.push(
        `${this.className}.handle() has parameters that @Handle does not name. Types are not read at run time: write @Handle(TokenA, TokenB).`,
      );
    }
  }

  /** Made on first use, so that a cold start that serves a call converts no schema. */
  get definition(): Definition {
    return (this.#definition ??= this.define());
  }

  protected abstract define(): Definition;

  /** A hook that fails hides its own item and leaves the rest of the list alone. */
  isVisible(call: Call): Awaitable<boolean> {
    if (!this.item.shouldRegister) return true;
    const hide = (error: unknown) => {
      call.exception(error);
      return false;
    };
    try {
      const answer = this.item.shouldRegister(call.caller);
      return isPromise(answer) ? answer.then(Boolean, hide) : Boolean(answer);
    } catch (error) {
      return hide(error);
    }
  }

  protected get meta(): { _meta?: JsonObject } {
    return this.traits.meta ? { _meta: this.traits.meta } : {};
  }

  protected checkedName(name: unknown): string {
    if (typeof name === 'string' && name) return name;
    throw new TypeError(`The name of ${this.className} is ${describeValue(name)}. Give it one with @Name.`);
  }

  protected context(call: Call): McpContext {
    return new CallContext(call, this.serverParts.env, this.serverParts.server);
  }

  protected invoke(input: unknown, call: Call): unknown {
    const dependencies = this.#tokens.map((token) => this.#resolve(token));
    return this.item.handle(input as object, ...dependencies, this.context(call));
  }

  #resolve(token: InjectToken): unknown {
    const { server, resolver } = this.serverParts;
    // A newly constructed server would have no clients to notify.
    if (token === McpServer || token === server.constructor) return server;
    try {
      const dependency = resolver.resolve(token);
      if (dependency === undefined) throw new Error('The resolver returned undefined.');
      return dependency;
    } catch (cause) {
      const failure = `Cannot resolve ${describeToken(token)} for ${this.className}.handle().`;
      throw new Error(`${failure} ${messageOf(cause)}`, { cause });
    }
  }
}

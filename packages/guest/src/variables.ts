import { MODULES } from '@berth/contracts/wire-names';

type Values = Record<string, string>;

/** Whether the bundle spells out the name, or its first word as a prefix to look for. */
function isMentioned(name: string): boolean {
  const code = process.getBuiltinModule('node:fs').readFileSync(`/bundle/${MODULES.server}`, 'utf8');
  return code.includes(/^[^_]+_/.exec(name)?.[0] ?? name);
}

/**
 * The vars and secrets that tenant code sees. Every server gets all of its project's secrets, and one that
 * holds state should not be ended for a secret that it does not use. So this notes what is read.
 */
export class Variables {
  /** For `ctx.env`. */
  readonly view: Readonly<Values>;
  readonly #processEnv = process.env;
  readonly #read = new Set<string | symbol>();
  #wereListed = false;
  /** Added after the names were listed, and not yet told of. */
  readonly #late: string[] = [];

  constructor(
    private readonly values: Values,
    mayChange: boolean,
  ) {
    Object.assign(process.env, values);
    if (!mayChange) {
      this.view = Object.freeze(values);
      return;
    }
    const refuse = () => false;
    this.view = this.#watched(values, { set: refuse, defineProperty: refuse, deleteProperty: refuse });
    process.env = this.#watched(process.env, {
      set: (target, name, value) => Reflect.set(target, name, value),
    });
  }

  /** False if the code may have kept an old value, or acted on a variable's absence. */
  canAdopt(changes: Record<string, string | null>): boolean {
    const matters = (name: string) =>
      this.#read.has(name) || (this.#wereListed && !Object.hasOwn(this.values, name) && isMentioned(name));
    return !Object.keys(changes).some(matters);
  }

  adopt(changes: Record<string, string | null>): void {
    for (const [name, value] of Object.entries(changes)) {
      if (this.#wereListed && !Object.hasOwn(this.values, name)) this.#showToCopies(name);
      for (const target of [this.values, this.#processEnv]) {
        if (value === null) delete target[name];
        else target[name] = value;
      }
    }
  }

  /** Call it as a call begins, so that its trace has the line. */
  logLateSecrets(): void {
    if (this.#late.length === 0) return;
    console.warn(
      `${this.#late.splice(0).join(', ')}: set after this process listed its environment, and so in no list that it made then. If it needs that, restart the server.`,
    );
  }

  /** A copy of the environment is a plain object, so a name that it lacks is looked up in `Object.prototype`. */
  #showToCopies(name: string): void {
    this.#late.push(name);
    // Any other name could mean something to JavaScript, as `get` does in a descriptor.
    if (!/^[A-Z][A-Z\d_]*$/.test(name)) return;
    const { values, view } = this;
    Object.defineProperty(Object.prototype, name, {
      configurable: true,
      get(this: Values) {
        return this.BERTH_URL === values.BERTH_URL && Object.hasOwn(values, name) ? view[name] : undefined;
      },
      set(this: object, value: unknown) {
        Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }

  #watched<T extends object>(variables: T, more: ProxyHandler<T>): T {
    return new Proxy(variables, {
      ...more,
      get: (target, name) => (this.#read.add(name), Reflect.get(target, name)),
      has: (target, name) => (this.#read.add(name), Reflect.has(target, name)),
      ownKeys: (target) => ((this.#wereListed = true), Reflect.ownKeys(target)),
      getOwnPropertyDescriptor: (target, name) => {
        const descriptor = Reflect.getOwnPropertyDescriptor(target, name);
        // Listing the names asks this of each one that is there.
        if (!descriptor) this.#read.add(name);
        return descriptor;
      },
    });
  }
}

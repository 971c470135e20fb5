import type { ScriptResult, ScriptStart, ScriptTurn } from '@berth/contracts';
import { compile, FILE } from './compile.ts';
import { makeRepeatable } from './repeatable.ts';

type Visitor = (this: unknown, key: string, value: unknown) => unknown;

/** An integer that JavaScript would round may name a record, so it becomes a BigInt, and goes back as it came. */
function parse(json: string, reviver?: Visitor): unknown {
  if (!/\d{16}/.test(json)) return JSON.parse(json, reviver);
  return JSON.parse(json, function (this: unknown, key, value: unknown, { source = '' }) {
    const isRounded = typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source);
    const exact = isRounded ? BigInt(source) : value;
    return reviver ? reviver.call(this, key, exact) : exact;
  });
}

const withDigits = (_key: string, value: unknown) =>
  typeof value === 'bigint' ? JSON.rawJSON(String(value)) : value;

/** The script's `JSON`. Many tools answer with JSON as text. */
const EXACT_JSON = {
  parse,
  stringify: (value: unknown, replacer?: Visitor | null, space?: number) =>
    JSON.stringify(value, replacer ?? withDigits, space),
};

function stringify(value: unknown): string | undefined {
  return JSON.stringify(value, (key, each: unknown) => {
    if (each instanceof Promise) throw new TypeError('This value holds a promise. Add `await`.');
    if (each instanceof Error) return each.message;
    if (each instanceof Set) return [...each];
    return each instanceof Map ? (Object.fromEntries(each) as unknown) : withDigits(key, each);
  });
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : (stringify(value) ?? ''));

function describe(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `The script threw: ${String(thrown)}`;
  const line =
    (thrown as { line?: number }).line ?? new RegExp(`${FILE}:(\\d+):`).exec(thrown.stack ?? '')?.[1];
  return `${thrown.name}${line ? ` at line ${line}` : ''}: ${thrown.message}`;
}

/** A script, with the calls that it has made and not yet been answered. */
export class RunningScript {
  readonly #waiting = new Map<number, (result: ScriptResult) => void>();
  #calls: ScriptTurn['calls'] = [];
  #end: ScriptTurn['end'];
  #printed = '';
  #made = 0;

  async start({ code, now, seed, outputBytes }: ScriptStart): Promise<void> {
    // One more than is kept, so that the gateway can tell that there was more.
    const cut = (text: string) => text.slice(0, outputBytes + 1);
    const end = (text: string, isError: boolean) =>
      void (this.#end = { text: cut(text), isError, printed: this.#printed });
    const print = (...values: unknown[]) =>
      void (this.#printed = cut(`${this.#printed}${values.map(textOf).join(' ')}\n`));
    const tools = new Proxy(
      {},
      {
        // `then` would make `tools` itself look like a promise.
        get: (_target, name) =>
          typeof name === 'string' && name !== 'then' ? (args: unknown) => this.#call(name, args) : undefined,
      },
    );
    try {
      const script = await compile(code);
      makeRepeatable(now, seed);
      script(tools, { log: print, info: print, warn: print, error: print, debug: print }, EXACT_JSON)
        .then((value) => end(textOf(value), false))
        .catch((thrown: unknown) => end(describe(thrown), true));
    } catch (thrown) {
      end(describe(thrown), true);
    }
  }

  answer(id: number, result: ScriptResult): void {
    this.#waiting.get(id)?.(result);
    this.#waiting.delete(id);
  }

  takeTurn(): ScriptTurn {
    return { calls: this.#calls.splice(0), end: this.#end };
  }

  #call(name: string, args: unknown = {}): Promise<unknown> {
    if (typeof args !== 'object' || args === null || Array.isArray(args))
      throw new TypeError(`tools.${name} takes one object of arguments.`);
    // Made now, so that its stack has the line of the call.
    const failure = Object.assign(new Error(), { name: 'ToolError' });
    const json = stringify(args) ?? '{}';
    const id = this.#made++;
    this.#calls.push({ id, name: name.slice(0, 256), json });
    return new Promise((resolve, reject) =>
      this.#waiting.set(id, (result) =>
        'json' in result
          ? resolve(parse(result.json))
          : reject(Object.assign(failure, { message: `${name}: ${result.error}` })),
      ),
    );
  }
}

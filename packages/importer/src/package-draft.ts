import { checkAddress, type Draft, type ImportContext, isLeftOut, type Key, keyOf } from './draft.ts';
import { CannotHost, freeName, type PackageLaunch, variableOf } from './entry.ts';
import { isKey, isKeyName, looksLikeKey, mayBeKey } from './key-guesses.ts';
import { sealingOf } from './known-hosts.ts';
import { isLocalPath, isMachineVariable } from './local-things.ts';
import type { Filled } from './placeholders.ts';

/** Sorts a package's variables and arguments into plain ones and keys. */
class PackageReader {
  readonly vars: Record<string, string> = {};
  readonly keys: Key[] = [];
  readonly missing: Draft['missing'] = [];
  readonly notes: string[] = [];

  constructor(private readonly context: ImportContext) {}

  get #names(): string[] {
    return [...Object.keys(this.vars), ...this.keys.map(({ name }) => name)];
  }

  addVariable(name: string, given: string): void {
    if (!/^[A-Za-z_]\w{0,127}$/.test(name) || /^(?=.*[a-z])(?=.*\d)\w{24,}$/.test(name))
      throw new CannotHost("A variable's name is not letters, digits and _, or looks like a key.");
    if (isMachineVariable(name))
      return void this.notes.push(`${name} is left out, since a sandbox has its own.`);
    const filled = this.context.placeholders.fill(given, name);
    if (isLeftOut(filled)) {
      if (filled.isSecret || isKeyName(name)) this.notes.push(`${name} has no value, so it is left out.`);
      return;
    }
    if (this.#holdsKey(name, name, filled)) this.keys.push(keyOf('env', name, filled));
    else this.vars[name] = filled.text;
  }

  /** Returns the argument as it can be stored, or undefined for an optional one with no value. */
  addArgument(word: string, before: string | undefined, position: number): string | undefined {
    const [, joined = '', given = word] = /^(-{0,2}[\w.-]{1,60}=)(?!=*$)(.*)$/s.exec(word) ?? [];
    const isFlag = /^--?[a-z][a-z-]*$/i;
    if (isFlag.test(word)) return word;
    // In `Server=db;Password=x`, the part before the first = is no flag.
    const [prefix, value] =
      looksLikeKey(joined.slice(0, -1)) || (!joined.startsWith('-') && given.includes('='))
        ? ['', word]
        : [joined, given];
    const flag = prefix.slice(0, -1) || (isFlag.test(before ?? '') ? before : undefined);
    const place = flag ?? `Argument ${position}`;
    const filled = this.context.placeholders.fill(value, place, this.#names);
    if (isLeftOut(filled)) return undefined;
    const isReference =
      filled.inputs.length === 0 && /\$\{\w+\}/.test(filled.text) && !looksLikeKey(filled.text);
    if (isReference || !this.#holdsKey(flag ?? '', place, filled)) return prefix + filled.text;
    const wanted = variableOf(
      flag && flag.length > 2 ? flag : /^\w+:\/\//.test(filled.text) ? 'URL' : `ARGUMENT_${position}`,
    );
    const name = freeName(
      /^(\d|BERTH_)/.test(wanted) || isMachineVariable(wanted) ? `ARGUMENT_${position}` : wanted,
      (each) => this.#names.includes(each),
    );
    this.keys.push(keyOf('env', name, filled));
    return `${prefix}\${${name}}`;
  }

  #holdsKey(name: string, place: string, filled: Filled): boolean {
    const { text, inputs, missing } = filled;
    // A key in base64 may start with a slash.
    if (isLocalPath(name, text) && !/^\/[A-Za-z\d+/]{19,}={0,2}$/.test(isKeyName(name) ? text : ''))
      throw new CannotHost(`${place} is a path on your machine, which a hosted server cannot see.`);
    this.notes.push(...checkAddress(place, text, this.context));
    const holdsKey =
      filled.isSecret ||
      isKey(name, text) ||
      (text !== '' && inputs.some((input) => isKeyName(input.name))) ||
      (!this.context.declaresKeys && mayBeKey(name, text));
    if (!holdsKey) this.missing.push(...missing);
    return holdsKey;
  }
}

function variablesOf({ env, envFiles = [] }: PackageLaunch, { readEnvFile }: ImportContext) {
  const read = envFiles.map((path) => {
    const variables = readEnvFile?.(path);
    if (variables) return variables;
    throw new CannotHost(
      readEnvFile
        ? 'Its env file cannot be found.'
        : 'It reads an env file on your machine. Use `berth import`, or put the variables in `env`.',
    );
  });
  const fromFiles = Object.assign({}, ...read) as Record<string, string>;
  // `docker run -e NAME` passes on what the file has.
  const own = Object.entries(env).filter(
    ([name, value]) => !(name in fromFiles && value === `\${env:${name}?}`),
  );
  return { ...fromFiles, ...Object.fromEntries(own) };
}

export function packageDraft(launch: PackageLaunch, context: ImportContext): Draft {
  const reader = new PackageReader(context);
  for (const [name, value] of Object.entries(variablesOf(launch, context))) reader.addVariable(name, value);
  const args: string[] = [];
  for (const group of launch.args) {
    const words = [group].flat();
    const stored = words.map((word, index) =>
      reader.addArgument(word, words[index - 1] ?? args.at(-1), args.length + index + 1),
    );
    if (stored.every((word) => word !== undefined)) args.push(...stored);
  }
  const { vars, keys, missing, notes } = reader;
  const settings = [
    ...Object.entries(vars).map((pair) => pair.join('=')),
    ...keys.map(({ name, value = '' }) => `${name}=${value}`),
    ...args,
  ];
  const name = context.placeholders.fill(launch.package.name, "The package's name");
  return {
    source: { package: { ...launch.package, name: name.text, args: args.length > 0 ? args : undefined } },
    vars,
    keys: keys.map((key) => ({ ...key, sealing: sealingOf(key.name, settings) })),
    missing: [...missing, ...name.missing],
    notes: [...(launch.notes ?? []), ...notes],
  };
}

import { CannotHost, type Entry, type Input, variableOf } from './entry.ts';

export type Lookup = (input: Input) => string | undefined;

/** `${X}` in each client's spelling, OpenCode's `{env:X}`, Windows' `%X%`, and Gemini's `$X` as a whole value. */
const PLACEHOLDER =
  /\$\{\{\s*secrets\.(\w+)\s*\}\}|\$\{([^{}]+)\}|\{((?:env|file):[^{}]+)\}|%([A-Z][A-Z_]{2,}\d*)%|(?<=^|^Bearer )\$([A-Z][A-Z\d]*_[A-Z\d_]+|[A-Z]{3,})(?=$|\/)/g;
const LOCAL_FOLDERS =
  /^(workspace\w+|userHome|cwd|pathSeparator|\/|HOME|USERPROFILE|(LOCAL)?APPDATA|PWD|CLAUDE_\w+_(ROOT|DIR)|__dirname)$/;
/** What a README has where the key goes. */
const SAMPLE =
  /^(?<scheme>Bearer )?(<[\w .-]+>|(\w{2,4}[-_])?your[-_ ][a-z_ -]+|[a-z_ -]+[-_ ]here|x{4,}|\.{3})$/i;

export interface Filled {
  /** What has no value is left as `${NAME}`. */
  text: string;
  missing: Input[];
  /** Whether one of its inputs is declared to be so. */
  isSecret: boolean;
  isPersonal: boolean;
  inputs: Input[];
}

/** Fills in the placeholders of one entry, and keeps the inputs that they stand for. */
export class Placeholders {
  readonly inputs = new Map<string, Input>();

  constructor(
    private readonly entry: Entry,
    private readonly lookup: Lookup,
  ) {}

  /** `place` is the variable, flag or header that has the text. `${NAME}` stays for each of the names in `kept`. */
  fill(given: string, place: string, kept: string[] = []): Filled {
    const [inputs, missing]: [Input[], Input[]] = [[], []];
    const valueOf = (input: Input) => {
      this.inputs.set(input.name, input);
      inputs.push(input);
      // The user's own login is no business of a server's.
      const value = (/^BERTH_/i.test(input.name) ? undefined : this.lookup(input)) || input.fallback;
      if (value === undefined) missing.push(input);
      return value ?? `\${${input.name}}`;
    };
    const sample = SAMPLE.exec(given.trim());
    const text = sample
      ? (sample.groups?.scheme ?? '') +
        valueOf({ name: `INPUT_${variableOf(`${this.entry.name} ${place}`)}` })
      : given.replace(PLACEHOLDER, (_whole, ...groups: (string | undefined)[]) => {
          const body = groups.find((group) => group !== undefined) ?? '';
          return kept.includes(body) ? `\${${body}}` : valueOf(this.#inputOf(body, place));
        });
    return {
      text,
      inputs,
      missing,
      isSecret: inputs.some(({ isSecret }) => isSecret),
      isPersonal: inputs.some(({ isPersonal }) => isPersonal),
    };
  }

  #inputOf(body: string, place: string): Input {
    const id = /^input:(.+)$/.exec(body)?.[1];
    if (id) return this.entry.inputs.get(id) ?? { name: `INPUT_${variableOf(id)}`, isPersonal: true };
    const [, name, optional, fallback] =
      /^(?:(?:env|localEnv):)?([\w/]+)(?:(\?)|:?-(.*))?$/s.exec(body) ?? [];
    if (name && !LOCAL_FOLDERS.test(name)) return { name, fallback, isOptional: optional !== undefined };
    throw new CannotHost(
      name
        ? `${place} is a path on your machine, which a hosted server cannot see.`
        : `${place} has a placeholder that only its client can fill in. Write the value, or \${NAME}.`,
    );
  }
}

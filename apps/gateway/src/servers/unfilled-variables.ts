import { isReservedName, PREBUNDLED } from '@berth/contracts';

const MOST_NAMED = 20;
const COMMENT_LINE = /^[ \t]*(\/\/|\/?\*).*$/gm;
const MEMBER =
  /(?<![\w$/'"`-])env(?:\??\.([A-Za-z_]\w{0,127})\b(?![(`]|\s?=[^=])|(?:\?\.)?\[['"`](\w{1,128})['"`]\])/g;
const DESTRUCTURED =
  /\{([^{}]{1,1000})\}\s{0,9}=\s{0,9}(?:\w{1,30}\.)?env\b(?![.?[])|\benv: ?\{([\w\s,]{1,1000})\}/g;
/** Servers commonly read these variables, and work without them. */
const OPTIONAL = new Set(['NODE_ENV', 'PORT', 'HOST', 'DEBUG', 'HOME', 'PATH']);

function variablesIn(code: string): string[] {
  const text = code.replace(COMMENT_LINE, '');
  return [
    ...Array.from(text.matchAll(MEMBER), ([, dotted, quoted]) => dotted ?? quoted ?? ''),
    ...Array.from(text.matchAll(DESTRUCTURED), ([, assigned, taken]) => (assigned ?? taken ?? '').split(','))
      .flat()
      .flatMap((binding) => /^\s*(\w+)/.exec(binding)?.[1] ?? []),
  ];
}

/** Names what code reads from `env` and would find undefined. It goes by the text, so it misses a computed name. */
export function unfilledWarnings(files: Record<string, string>, filled: string[]): string[] {
  const own = Object.entries(files).filter(([path]) => path !== PREBUNDLED && /\.[cm]?[jt]sx?$/.test(path));
  return [...new Set(own.flatMap(([, code]) => variablesIn(code)))]
    .filter((name) => !filled.includes(name) && !OPTIONAL.has(name) && !isReservedName(name))
    .slice(0, MOST_NAMED)
    .map(
      (name) =>
        `The code reads env.${name}, which no secret or var fills. Give it in vars, or have a person set the secret: request_secret, or \`berth secrets set ${name}\`.`,
    );
}

import { CannotHost, type Launch } from '../entry.ts';
import { dockerLaunch } from './docker.ts';
import { type Command, leadingFlags, splitLine } from './flags.ts';
import { npmLaunch, pypiLaunch } from './packages.ts';

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const OPERATOR = /^(&&?|\|\|?|;|\d?>.*|<)$|;$|\$\(|`/;

const programOf = (word: string) =>
  word
    .trim()
    .replace(/^"|"$/g, '')
    .replace(/^.*[/\\]/, '')
    .replace(/\.(exe|cmd|bat|ps1)$/i, '')
    .toLowerCase();

/** By the words that start them. */
const LAUNCHERS: [RegExp, (command: Command) => Launch][] = [
  [/^(npx|bunx|pnpx|npm (exec|x)|(pnpm|yarn) dlx|bun x) /, npmLaunch],
  [/^(uvx|uv tool run|pipx run) /, (command) => pypiLaunch(command, ['--from', '--spec'])],
  [/^uv run (?=(.* )?--with[= ])/, (command) => pypiLaunch(command, ['--with'])],
  [/^(docker|podman|nerdctl) (container )?run /, dockerLaunch],
];

/** The words that a shell is told to run. Undefined for any other program. */
function insideShell(program: string, args: string[]): string[] | undefined {
  if (program === 'env') return args;
  if (program === 'wsl')
    return leadingFlags(args, (flag) => /^(-[du]|--(distribution|user|cd))$/.test(flag)).rest;
  if (!/^(cmd|(ba|z|da)?sh|fish|powershell|pwsh)$/.test(program)) return undefined;
  const start = args.findIndex((word) => /^(\/[ck]|-[il]*c|-command)$/i.test(word));
  if (start === -1) return undefined;
  const rest = args.slice(start + 1);
  const words = rest.length === 1 ? splitLine(rest[0] ?? '') : rest;
  if (words.some((word) => OPERATOR.test(word)))
    throw new CannotHost('It runs a shell script. Write it as one npx, uvx or docker command.');
  return words[0] === 'exec' ? words.slice(1) : words;
}

function launchOfWords(command: Command): Launch {
  const [first = '', ...args] = command.words;
  const again = (words: string[], env = command.env) => launchOfWords({ ...command, words, env });
  const [, name, value = ''] = ASSIGNMENT.exec(first) ?? [];
  if (name) return again(args, { ...command.env, [name]: value });

  const program = programOf(first);
  const inner = insideShell(program, args);
  if (inner) return again(inner);
  for (const [pattern, launcher] of LAUNCHERS) {
    const start = pattern.exec([program, ...args, ''].join(' '))?.[0];
    if (start) return launcher({ ...command, words: args.slice(start.trim().split(' ').length - 1) });
  }
  if (program === 'mcp-remote') return npmLaunch({ ...command, words: [program, ...args] });
  if (program === 'berth') throw new CannotHost('It is a `berth` command already.');
  throw new CannotHost(
    'It runs a program on your machine. If that is published, start it with npx, uvx or docker run. If it is your own, run `berth deploy` in its folder.',
  );
}

/** Throws `CannotHost` unless the command starts something that is published. */
export function launchOfCommand(command: Command): Launch {
  const [first = '', ...args] = command.words;
  // Cursor takes a whole line as the command. A path with spaces is no such line.
  const isPath = /^([a-z]:)?[/\\]/i.test(first) && !/ -|[/\\](npx|uvx|docker)(\.\w+)? /.test(first);
  return launchOfWords({ ...command, words: [...(isPath ? [first] : splitLine(first)), ...args] });
}

import { type Command, InvalidArgumentError } from 'commander';

/** What every command that talks to a platform takes. */
export interface JsonOption {
  json?: boolean;
}

/** For a command that acts on a project. */
export interface ClientOptions extends JsonOption {
  project?: string;
}

export interface TenantOptions extends JsonOption {
  tenant?: string;
}

export interface YesOption {
  yes?: boolean;
}

export const withJson = (command: Command) =>
  command.option('--json', 'print only JSON on standard output, errors too');

export const withClientOptions = (command: Command) =>
  withJson(command.option('--project <project>', 'id, slug or tenant/slug; wins over BERTH_PROJECT'));

export const withTenantOptions = (command: Command) =>
  withJson(
    command.option('--tenant <tenant>', "slug or id (default: the current project's, or the only one)"),
  );

export const withYes = (command: Command) => command.option('-y, --yes', 'do not ask first');

export const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** For an option that may be given many times. */
export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

/** Commander runs a command's own arguments together with those after `--`, which are the server's. */
export function pathAndServerArgs(command: Command): { path: string; args: string[] | undefined } {
  const dashes = process.argv.indexOf('--');
  const args = dashes === -1 ? undefined : process.argv.slice(dashes + 1);
  const [path = '.', ...more] = command.args.slice(0, command.args.length - (args?.length ?? 0));
  if (more.length > 0) command.error("error: too many arguments. Put the server's own after `--`.");
  return { path, args };
}

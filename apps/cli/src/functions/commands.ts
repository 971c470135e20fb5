import type { BerthCommand } from '../berth-command.ts';
import { withCodeOptions } from '../deploy/commands.ts';
import { wholeNumber } from '../options.ts';
import { withTailOptions } from '../traces/commands.ts';

const calls = wholeNumber(1);

export function addFunctionCommands(program: BerthCommand): void {
  const functions = program
    .subcommand('functions', 'Deploy, list and delete HTTP functions')
    .examples(
      'berth functions deploy hello.ts',
      'berth functions deploy report.ts --var UNITS=metric --per-day 500 --outbound-host api.example.com',
      'berth functions logs hello --follow',
      'berth functions delete hello',
    );

  functions
    .subcommand('list', 'List functions, with their limits and calls (the default)', { isDefault: true })
    .inProject()
    .runs(async () => (await import('./functions.ts')).listFunctions);

  withCodeOptions(
    functions
      .subcommand('deploy', 'Create or replace a function')
      .argument('<file>', 'one module: export default { async fetch(request, env, ctx) { … } }')
      .option('--slug <slug>', "its name (default: the file's)"),
  )
    .option('--per-ip-per-minute <calls>', 'calls a minute from one address', calls)
    .option('--per-ip-per-day <calls>', 'calls a day from one address', calls)
    .option('--per-day <calls>', 'calls a day from everyone together', calls)
    .inProject()
    .runs(async () => (await import('./deploy-function.ts')).deployFunction);

  const onOne = (name: string, description: string) =>
    functions.subcommand(name, description).inProject().argument('<slug>', 'as `berth functions` shows it');
  const work = () => import('./functions.ts');
  onOne('delete', 'Delete a function and its keys').runs(async () => (await work()).deleteFunction);
  onOne('rotate', 'Give a function a new key, and end the old one').runs(
    async () => (await work()).rotateKey,
  );
  onOne('secrets', 'List the secrets that a function really holds').runs(
    async () => (await work()).listHeldSecrets,
  );

  withTailOptions(
    functions
      .subcommand('logs', 'Print the last calls, with their logs. With --json, each trace is one line.')
      .argument('[slug]', "a function's slug (default: all of them)"),
  )
    .option('-f, --follow', 'go on printing calls as they finish')
    .inProject()
    .runs(async () => (await import('../traces/tail.ts')).tailFunctions);
}

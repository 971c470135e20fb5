import type { Command } from 'commander';
import { withCodeOptions } from '../deploy/commands.ts';
import { type ClientOptions, examples, wholeNumber, withClientOptions } from '../options.ts';
import { withTailOptions } from '../traces/commands.ts';
import type { TailOptions } from '../traces/tail.ts';
import type { FunctionOptions } from './deploy-function.ts';

const calls = wholeNumber(1, 2 ** 31 - 1);

export function addFunctionCommands(program: Command): void {
  const functions = program
    .command('functions')
    .description('Deploy, list and delete HTTP functions')
    .addHelpText(
      'after',
      examples(
        'berth functions deploy hello.ts',
        'berth functions deploy report.ts --var UNITS=metric --per-day 500 --outbound-host api.example.com',
        'berth functions logs hello --follow',
        'berth functions delete hello',
      ),
    );

  withClientOptions(functions.command('list', { isDefault: true }))
    .description('List functions, with their limits and calls (the default)')
    .action(async (options: ClientOptions) => (await import('./functions.ts')).listFunctions(options));

  withClientOptions(
    withCodeOptions(
      functions
        .command('deploy')
        .description('Create or replace a function')
        .argument('<file>', 'one module: export default { async fetch(request, env, ctx) { … } }')
        .option('--slug <slug>', "its name (default: the file's)"),
    )
      .option('--per-ip-per-minute <calls>', 'calls a minute from one address', calls)
      .option('--per-ip-per-day <calls>', 'calls a day from one address', calls)
      .option('--per-day <calls>', 'calls a day from everyone together', calls),
  ).action(async (file: string, options: FunctionOptions) =>
    (await import('./deploy-function.ts')).deployFunction(file, options),
  );

  const onOne = (
    name: string,
    description: string,
    work: 'deleteFunction' | 'rotateKey' | 'listHeldSecrets',
  ) =>
    withClientOptions(functions.command(name))
      .description(description)
      .argument('<slug>', 'as `berth functions` shows it')
      .action(async (slug: string, options: ClientOptions) =>
        (await import('./functions.ts'))[work](slug, options),
      );
  onOne('delete', 'Delete a function and its keys', 'deleteFunction');
  onOne('rotate', 'Give a function a new key, and end the old one', 'rotateKey');
  onOne('secrets', 'List the secrets that a function really holds', 'listHeldSecrets');

  withClientOptions(
    withTailOptions(
      functions
        .command('logs')
        .description('Print the last calls, with their logs. With --json, each trace is one line.')
        .argument('[slug]', "a function's slug (default: all of them)"),
    ).option('-f, --follow', 'go on printing calls as they finish'),
  ).action(async (slug: string | undefined, options: TailOptions) =>
    (await import('../traces/tail.ts')).tailFunctions(slug, options),
  );
}

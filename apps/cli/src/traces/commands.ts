import { type Command, Option } from 'commander';
import { examples, wholeNumber, withClientOptions } from '../options.ts';
import type { TailOptions } from './tail.ts';

export const withTailOptions = (command: Command) =>
  command
    .option('-n, --lines <count>', 'how many earlier traces to start with', wholeNumber(0, 100), 10)
    .addOption(
      new Option('--status <status>', 'only traces that ended so').choices(['ok', 'error', 'cancelled']),
    );

export function addTailCommand(program: Command): void {
  withClientOptions(
    withTailOptions(
      program
        .command('tail')
        .summary('Follow calls and their logs')
        .description('Follow calls as they finish, with their logs. With --json, each trace is one line.')
        .argument('[slug]', "a server's or a function's slug (default: all of them)"),
    )
      .option('--method <method>', 'only this method, such as tools/call or POST')
      .option('--no-follow', 'print the earlier traces, and exit'),
  )
    .addHelpText(
      'after',
      examples('berth tail', 'berth tail weather --status error', 'berth tail --no-follow --json'),
    )
    .action(async (server: string | undefined, options: TailOptions) =>
      (await import('./tail.ts')).tail(server, options),
    );
}

import type { BerthCommand } from '../berth-command.ts';
import { wholeNumber } from '../options.ts';

export const withTailOptions = (command: BerthCommand) =>
  command
    .option('-n, --lines <count>', 'how many earlier traces to start with', wholeNumber(0, 100), 10)
    .choice('--status <status>', 'only traces that ended so', ['ok', 'error', 'cancelled']);

export function addTailCommand(program: BerthCommand): void {
  withTailOptions(
    program
      .command('tail')
      .summary('Follow calls and their logs')
      .description('Follow calls as they finish, with their logs. With --json, each trace is one line.')
      .argument('[slug]', "a server's or a function's slug (default: all of them)"),
  )
    .option('--method <method>', 'only this method, such as tools/call or POST')
    .option('--no-follow', 'print the earlier traces, and exit')
    .inProject()
    .examples('berth tail', 'berth tail weather --status error', 'berth tail --no-follow --json')
    .runs(async () => (await import('./tail.ts')).tail);
}

import { type Command, Option } from 'commander';
import { examples, wholeNumber, withTenantOptions } from '../options.ts';
import type { ExportOptions, ListOptions } from './audit.ts';

const withFilters = (command: Command) =>
  withTenantOptions(command)
    .addOption(
      new Option('--all', "for an operator: the installation's entries and every tenant's").conflicts(
        'tenant',
      ),
    )
    .addOption(
      new Option('--project <project>', "only this project's: id, slug or tenant/slug").conflicts('all'),
    )
    .option('--action <action>', 'such as token.create, or token for all of them')
    .option('--actor <actor>', "an address, a token's name, or an id such as person:<id>")
    .option('--target <target>', 'such as server:weather')
    .addOption(new Option('--door <door>', 'what it came through').choices(['console', 'api', 'cli', 'mcp']))
    .option('--address <address>', "the caller's IP address")
    .option('--trace <id>', 'a trace id')
    .option('--since <when>', 'a span ago such as 12h or 7d, or a date')
    .option('--until <when>', 'the same; not included');

export function addAuditCommands(program: Command): void {
  const audit = program
    .command('audit')
    .description("Read and export the tenant's audit log")
    .addHelpText(
      'after',
      examples('berth audit --action token --since 7d', 'berth audit export --since 2030-01-01 > audit.csv'),
    );

  withFilters(audit.command('list', { isDefault: true }))
    .description('List the newest entries (the default)')
    .option('-n, --limit <count>', 'how many', wholeNumber(1, 200), 50)
    .option('--cursor <cursor>', 'go on from an earlier list')
    .action(async (options: ListOptions) => (await import('./audit.ts')).listEntries(options));

  withFilters(audit.command('export'))
    .description('Write every matching entry to standard output')
    .addOption(
      new Option('--format <format>', 'csv, unless --json makes it ndjson').choices(['csv', 'ndjson']),
    )
    .action(async (options: ExportOptions) => (await import('./audit.ts')).exportEntries(options));
}

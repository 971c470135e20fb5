import type { BerthCommand } from '../berth-command.ts';

const withFilters = (command: BerthCommand) =>
  command
    .inTenant()
    .exclusive('--all', "for an operator: the installation's entries and every tenant's", 'tenant')
    .exclusive('--project <project>', "only this project's: id, slug or tenant/slug", 'all')
    .option('--action <action>', 'such as token.create, or token for all of them')
    .option('--actor <actor>', "an address, a token's name, or an id such as person:<id>")
    .option('--target <target>', 'such as server:weather')
    .choice('--door <door>', 'what it came through', ['console', 'api', 'cli', 'mcp'])
    .option('--address <address>', "the caller's IP address")
    .option('--trace <id>', 'a trace id')
    .option('--since <when>', 'a span ago such as 12h or 7d, or a date')
    .option('--until <when>', 'the same; not included');

export function addAuditCommands(program: BerthCommand): void {
  const audit = program
    .subcommand('audit', "Read and export the tenant's audit log")
    .examples('berth audit --action token --since 7d', 'berth audit export --since 2030-01-01 > audit.csv');

  withFilters(audit.command('list', { isDefault: true }))
    .description('List the newest entries (the default)')
    .withPaging()
    .runs(async () => (await import('./audit.ts')).listEntries);

  withFilters(audit.command('export'))
    .description('Write every matching entry to standard output')
    .choice('--format <format>', 'csv, unless --json makes it ndjson', ['csv', 'ndjson'])
    .runs(async () => (await import('./audit.ts')).exportEntries);
}

import type { BerthCommand } from '../berth-command.ts';

export function addTokenCommands(program: BerthCommand): void {
  const tokens = program
    .subcommand('tokens', "List, create and revoke the project's tokens")
    .examples(
      'berth tokens',
      'berth tokens create laptop --server weather --expires 30d',
      'berth tokens create ci --scope manage',
      'berth tokens revoke <id>',
    );

  tokens
    .subcommand('list', 'List tokens (the default)', { isDefault: true })
    .inProject()
    .runs(async () => (await import('./tokens.ts')).listTokens);

  tokens
    .subcommand('create', 'Create a token, and print it this once')
    .argument('<name>', 'what it is for; traces show it as the caller')
    .repeatable('--scope <scope>', 'mcp (the default), read, manage, or one of your own')
    .option('--server <slug>', 'limit it to calling this server')
    .option('--whole-tenant', "make it good in all of the tenant's projects")
    .option('--expires <when>', 'a span such as 30m, 12h, 90d or 2w, or a date such as 2030-01-31')
    .inProject()
    .runs(async () => (await import('./tokens.ts')).createToken);

  tokens
    .subcommand('revoke', 'Revoke a token, and delete the files that servers keep for it')
    .inProject()
    .argument('<id>', 'as `berth tokens` shows it')
    .runs(async () => (await import('./tokens.ts')).revokeToken);
}

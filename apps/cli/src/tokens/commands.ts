import type { Command } from 'commander';
import { type ClientOptions, examples, repeated, withClientOptions } from '../options.ts';
import type { CreateOptions } from './tokens.ts';

export function addTokenCommands(program: Command): void {
  const tokens = program
    .command('tokens')
    .description("List, create and revoke the project's tokens")
    .addHelpText(
      'after',
      examples(
        'berth tokens',
        'berth tokens create laptop --server weather --expires 30d',
        'berth tokens create ci --scope manage',
        'berth tokens revoke <id>',
      ),
    );

  withClientOptions(tokens.command('list', { isDefault: true }))
    .description('List tokens (the default)')
    .action(async (options: ClientOptions) => (await import('./tokens.ts')).listTokens(options));

  withClientOptions(
    tokens
      .command('create')
      .description('Create a token, and print it this once')
      .argument('<name>', 'what it is for; traces show it as the caller')
      .option('--scope <scope>', 'mcp (the default), read, manage, or one of your own (repeatable)', repeated)
      .option('--server <slug>', 'limit it to calling this server')
      .option('--whole-tenant', "make it good in all of the tenant's projects")
      .option('--expires <when>', 'a span such as 30m, 12h, 90d or 2w, or a date such as 2030-01-31'),
  ).action(async (name: string, options: CreateOptions) =>
    (await import('./tokens.ts')).createToken(name, options),
  );

  withClientOptions(tokens.command('revoke'))
    .description('Revoke a token')
    .argument('<id>', 'as `berth tokens` shows it')
    .action(async (id: string, options: ClientOptions) =>
      (await import('./tokens.ts')).revokeToken(id, options),
    );
}

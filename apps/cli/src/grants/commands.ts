import type { Command } from 'commander';
import { examples, type JsonOption, withJson } from '../options.ts';

export function addGrantCommands(program: Command): void {
  const grants = program
    .command('grants')
    .description('List and revoke what you have allowed MCP clients')
    .addHelpText('after', examples('berth grants', 'berth grants revoke <id>'));

  withJson(grants.command('list', { isDefault: true }))
    .description('List your grants (the default)')
    .action(async (options: JsonOption) => (await import('./grants.ts')).listGrants(options));

  withJson(grants.command('revoke'))
    .description('Disconnect a client')
    .argument('<id>', 'as `berth grants` shows it')
    .action(async (id: string, options: JsonOption) =>
      (await import('./grants.ts')).revokeGrant(id, options),
    );
}

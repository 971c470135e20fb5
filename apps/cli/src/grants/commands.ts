import type { BerthCommand } from '../berth-command.ts';

export function addGrantCommands(program: BerthCommand): void {
  const grants = program
    .subcommand('grants', 'List and revoke what you have allowed MCP clients')
    .examples('berth grants', 'berth grants revoke <id>');

  grants
    .subcommand('list', 'List your grants (the default)', { isDefault: true })
    .withJson()
    .runs(async () => (await import('./grants.ts')).listGrants);

  grants
    .subcommand('revoke', 'Disconnect a client')
    .withJson()
    .argument('<id>', 'as `berth grants` shows it')
    .runs(async () => (await import('./grants.ts')).revokeGrant);
}

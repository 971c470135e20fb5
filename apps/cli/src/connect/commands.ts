import type { BerthCommand } from '../berth-command.ts';

export function addConnectCommand(program: BerthCommand): void {
  program
    .command('connect')
    .summary("Print an MCP client's configuration for a server, or for all")
    .description(
      "Print an MCP client's configuration for a server. With --oauth it holds only the URL, and the client signs you in. Otherwise, unless the server is public, this creates a token that can call only that server.",
    )
    .argument('<client>', 'claude-code, claude-desktop, cursor, vscode or windsurf')
    .argument('[server]', "a server's slug (default: the only one)")
    .exclusive('--all', "give the tenant's one URL, with every server that you have on", 'scope')
    .exclusive('--oauth', 'give only the URL; the client opens a browser to sign in', ['token', 'scope'])
    .option('--token <token>', 'use this token, and create none')
    .repeatable('--scope <scope>', 'give the new token this scope too')
    .inProject()
    .examples(
      'berth connect cursor --all',
      'berth connect claude-code weather --oauth',
      'berth connect cursor orders --scope orders:write',
    )
    .runs(async () => (await import('./connect.ts')).connect);
}

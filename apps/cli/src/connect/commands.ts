import { type Command, Option } from 'commander';
import { examples, repeated, withClientOptions } from '../options.ts';
import type { ConnectOptions } from './connect.ts';

export function addConnectCommand(program: Command): void {
  withClientOptions(
    program
      .command('connect')
      .summary("Print an MCP client's configuration for a server")
      .description(
        "Print an MCP client's configuration for a server. With --oauth it holds only the URL, and the client signs you in. Otherwise, unless the server is public, this creates a token that can call only that server.",
      )
      .argument('<client>', 'claude-code, claude-desktop, cursor, vscode or windsurf')
      .argument('[server]', "a server's slug (default: the only one)")
      .addOption(
        new Option('--oauth', 'give only the URL; the client opens a browser to sign in').conflicts([
          'token',
          'scope',
        ]),
      )
      .option('--token <token>', 'use this token, and create none')
      .option('--scope <scope>', 'give the new token this scope too (repeatable)', repeated),
  )
    .addHelpText(
      'after',
      examples(
        'berth connect claude-code weather --oauth',
        'berth connect cursor orders --scope orders:write',
      ),
    )
    .action(async (client: string, slug: string | undefined, options: ConnectOptions) =>
      (await import('./connect.ts')).connect(client, slug, options),
    );
}

import type { BerthCommand } from '../berth-command.ts';

const load = () => import('./connections.ts');

export function addConnectionCommands(program: BerthCommand): void {
  const connections = program
    .subcommand('connections', 'Define outside services at which each caller uses their own account')
    .examples(
      'berth connections set github --preset github --client-id Iv1.abc --scope repo',
      'berth connections set tracker --host api.tracker.example --header x-api-key',
      'berth connections connect tracker',
    );
  const named = (name: string, description: string) =>
    connections.subcommand(name, description).argument('<name>', "the connection's").inProject();

  connections
    .subcommand('list', "List the project's (the default)", { isDefault: true })
    .inProject()
    .runs(async () => (await load()).listConnections);

  named('set', 'Define one: OAuth if a flag says so, and otherwise a key that each person pastes')
    .repeatable('--host <host>', 'a host that gets the credentials')
    .option('--header <name>', 'the header that they go in (default: authorization)')
    .option('--parameter <name>', 'the query parameter that they go in')
    .option('--about <text>', 'shown to whoever connects, such as where to make a key')
    .choice('--preset <service>', 'OAuth: a known service', [
      'github',
      'google',
      'microsoft',
      'slack',
      'atlassian',
      'notion',
    ])
    .option('--mcp-url <url>', 'OAuth: a remote MCP server, which tells the rest')
    .option('--authorization-url <url>', 'OAuth: where people sign in')
    .option('--token-url <url>', 'OAuth: where tokens come from')
    .option('--client-id <id>', "OAuth: your client's. Its secret is asked for, or read from standard input")
    .option('--no-client-secret', 'OAuth: ask for no secret, and keep the stored one')
    .choice('--client-auth <place>', "OAuth: where the client's secret goes", ['post', 'basic'])
    .repeatable('--scope <scope>', 'OAuth: a scope to ask for')
    .runs(async () => (await load()).setConnection);

  named('delete', "Delete one, with everyone's credentials")
    .withYes()
    .runs(async () => (await load()).deleteConnection);
  named('connect', 'Connect your own account').runs(async () => (await load()).connect);
  named('disconnect', 'Disconnect your own account').runs(async () => (await load()).disconnect);
  named('set-token', "Set a token's credential, from a prompt or standard input")
    .argument('<token-id>')
    .runs(async () => (await load()).setForToken);
  named('delete-token', "Delete a token's credential")
    .argument('<token-id>')
    .runs(async () => (await load()).deleteForToken);
}

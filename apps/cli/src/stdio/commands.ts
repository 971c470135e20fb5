import type { BerthCommand } from '../berth-command.ts';
import type { LocalOptions } from './local-process.ts';

async function stdio(
  target: string | undefined,
  options: LocalOptions & { header?: string[] },
): Promise<void> {
  if (target && /^https?:\/\//i.test(target))
    await (await import('./bridge.ts')).bridge(target, options.header);
  else await (await import('./local-process.ts')).serveLocal(target, options);
}

export function addStdioCommands(program: BerthCommand): void {
  for (const name of ['stdio', 'mcp:start']) {
    program
      .command(name, { hidden: name !== 'stdio' })
      .summary('Serve a local server on stdio, or bridge a hosted one to it')
      .description(
        "Speak MCP on standard input and output, for a client that starts its servers as commands. A key runs one of the project's servers on this machine, with no sandbox. A URL is relayed.",
      )
      .argument('[key|url]', 'a key that `berth mcp:list` shows, or a URL (default: the only server)')
      .option('-C, --dir <path>', "the project's folder, or its entry file", '.')
      .repeatable('-H, --header <"Name: value">', 'with a URL, send this HTTP header')
      .examples(
        'berth stdio stock --dir ~/library',
        'BERTH_API_URL=berth.example.com BERTH_TOKEN=... berth stdio https://berth.example.com/mcp/acme/main/weather',
      )
      .action(stdio);
  }

  program
    .subcommand('mcp:list', "List the servers that this project's code registers")
    .option('-C, --dir <path>', "the project's folder, or its entry file", '.')
    .withJson()
    .runs(async () => (await import('./local-process.ts')).listLocal);
}

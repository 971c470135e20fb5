import type { Command } from 'commander';
import { examples, repeated } from '../options.ts';
import type { LocalOptions } from './local-process.ts';

async function stdio(
  target: string | undefined,
  options: LocalOptions & { header?: string[] },
): Promise<void> {
  if (target && /^https?:\/\//i.test(target))
    await (await import('./bridge.ts')).bridge(target, options.header);
  else await (await import('./local-process.ts')).serveLocal(target, options);
}

export function addStdioCommands(program: Command): void {
  for (const name of ['stdio', 'mcp:start']) {
    program
      .command(name, { hidden: name !== 'stdio' })
      .summary('Serve a local server on stdio, or bridge a hosted one to it')
      .description(
        "Speak MCP on standard input and output, for a client that starts its servers as commands. A key runs one of the project's servers on this machine, with no sandbox. A URL is relayed.",
      )
      .argument('[key|url]', 'a key that `berth mcp:list` shows, or a URL (default: the only server)')
      .option('-C, --dir <path>', "the project's folder, or its entry file", '.')
      .option('-H, --header <"Name: value">', 'with a URL, send this HTTP header (repeatable)', repeated)
      .addHelpText(
        'after',
        examples(
          'berth stdio stock --dir ~/library',
          'BERTH_API_URL=berth.example.com BERTH_TOKEN=... berth stdio https://berth.example.com/mcp/acme/main/weather',
        ),
      )
      .action(stdio);
  }

  program
    .command('mcp:list')
    .description("List the servers that this project's code registers")
    .option('-C, --dir <path>', "the project's folder, or its entry file", '.')
    .option('--json', 'print only JSON on standard output, errors too')
    .action(async (options: LocalOptions & { json?: boolean }) =>
      (await import('./local-process.ts')).listLocal(options),
    );
}

import { Argument } from 'commander';
import type { BerthCommand } from '../berth-command.ts';

export function addScaffoldCommands(program: BerthCommand): void {
  program
    .subcommand('init', 'Start a project, with a tool and its test')
    .argument('[dir]', 'where to put it', '.')
    .withJson()
    .examples('berth init my-server')
    .runs(async () => (await import('./init.ts')).init);

  program
    .subcommand('make', 'Add a tool, resource, prompt or server to the project')
    .addArgument(new Argument('<kind>', 'what to make').choices(['tool', 'resource', 'prompt', 'server']))
    .argument('<name>', 'such as SearchBooks or search-books')
    .option('--server <name>', 'the server class to add it to, where there are several')
    .withJson()
    .examples(
      'berth make tool SearchBooks',
      'berth make prompt recommend --server Catalog',
      'berth make server Admin',
    )
    .runs(async () => (await import('./make.ts')).make);
}

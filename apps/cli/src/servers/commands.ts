import type { BerthCommand } from '../berth-command.ts';
import { wholeNumber } from '../options.ts';

const versionNumber = wholeNumber(1, 2 ** 31 - 1);

export function addServerCommands(program: BerthCommand): void {
  program
    .subcommand('list', "List the deployed servers, or one's tools, resources and prompts")
    .inProject()
    .argument('[server]', "a server's slug")
    .examples('berth list', 'berth list weather --json')
    .runs(async () => (await import('./list.ts')).list);

  program
    .subcommand('versions', "List a server's versions")
    .inProject()
    .argument('<server>', "a server's slug")
    .option(
      '--delete <version>',
      'first delete this one, with its finished tasks (repeatable)',
      (text, others: number[] | undefined) => [...(others ?? []), versionNumber(text)],
    )
    .examples('berth versions weather', 'berth versions weather --delete 3')
    .runs(async () => (await import('./versions.ts')).versions);

  program
    .subcommand('hosts', 'List the hosts that a server has reached, or limit it to them')
    .inProject()
    .argument('<server>', "a server's slug")
    .option('--limit [hosts...]', 'make a new version that may reach only those, or the ones given')
    .examples(
      'berth hosts github',
      'berth hosts github --limit',
      "berth hosts github --limit api.github.com '*.example.com'",
    )
    .runs(async () => (await import('./hosts.ts')).hosts);

  program
    .subcommand('review', 'Show what a remote server has changed since it was pinned')
    .inProject()
    .argument('<server>', "a server's slug")
    .examples('berth review tracker')
    .runs(async () => (await import('./review.ts')).review);

  program
    .subcommand('approve', "Accept a remote server's change, as a new version")
    .inProject()
    .argument('<server>', "a server's slug")
    .argument('<digest>', 'the one that berth review printed')
    .examples('berth approve tracker 9f2c41d07be35a68c1d4e0f7a2b96c53')
    .runs(async () => (await import('./review.ts')).approve);

  program
    .subcommand('rollback', 'Make another version live, with its vars and settings')
    .inProject()
    .argument('<server>', "a server's slug")
    .argument('[version]', 'default: the one before the live one', versionNumber)
    .option('--allow-wider-access', 'go ahead though that version is public or reaches more hosts')
    .examples('berth rollback weather', 'berth rollback weather 3')
    .runs(async () => (await import('./versions.ts')).rollback);

  program
    .subcommand('delete', 'Delete a server, with its versions, tasks, volumes and own tokens')
    .inProject()
    .argument('<server>', "a server's slug")
    .withYes()
    .examples('berth delete weather')
    .runs(async () => (await import('./delete.ts')).deleteServer);
}

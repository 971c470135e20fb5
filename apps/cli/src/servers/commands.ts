import type { BerthCommand } from '../berth-command.ts';
import { wholeNumber } from '../options.ts';

const versionNumber = wholeNumber(1);

export function addServerCommands(program: BerthCommand): void {
  const ofServer = (name: string, description: string) =>
    program.subcommand(name, description).inProject().argument('<server>', "a server's slug");

  program
    .subcommand('list', "List the deployed servers, or one's tools, resources and prompts")
    .inProject()
    .argument('[server]', "a server's slug")
    .examples('berth list', 'berth list weather --json')
    .runs(async () => (await import('./list.ts')).list);

  ofServer('versions', "List a server's versions")
    .option(
      '--delete <version>',
      'first delete this one, with its finished tasks (repeatable)',
      (text, others: number[] | undefined) => [...(others ?? []), versionNumber(text)],
    )
    .examples('berth versions weather', 'berth versions weather --delete 3')
    .runs(async () => (await import('./versions.ts')).versions);

  ofServer('hosts', 'List the hosts that a server has reached, or limit it to them')
    .option('--limit [hosts...]', 'make a new version that may reach only those, or the ones given')
    .examples(
      'berth hosts github',
      'berth hosts github --limit',
      "berth hosts github --limit api.github.com '*.example.com'",
    )
    .runs(async () => (await import('./hosts.ts')).hosts);

  ofServer('review', 'Show what a remote server has changed since it was pinned')
    .examples('berth review tracker')
    .runs(async () => (await import('./review.ts')).review);

  ofServer('approve', "Accept a remote server's change, as a new version")
    .argument('<digest>', 'the one that berth review printed')
    .examples('berth approve tracker 9f2c41d07be35a68c1d4e0f7a2b96c53')
    .runs(async () => (await import('./review.ts')).approve);

  ofServer('rollback', 'Make another version live, with its vars and settings')
    .argument('[version]', 'default: the one before the live one', versionNumber)
    .option('--allow-wider-access', 'go ahead though that version is public or reaches more hosts')
    .examples('berth rollback weather', 'berth rollback weather 3')
    .runs(async () => (await import('./versions.ts')).rollback);

  ofServer('delete', 'Delete a server, with its versions, tasks, volumes and own tokens')
    .withYes()
    .examples('berth delete weather')
    .runs(async () => (await import('./delete.ts')).deleteServer);
}

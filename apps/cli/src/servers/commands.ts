import type { Command } from 'commander';
import { type ClientOptions, examples, wholeNumber, withClientOptions } from '../options.ts';

const versionNumber = wholeNumber(1, 2 ** 31 - 1);

export function addServerCommands(program: Command): void {
  withClientOptions(program.command('list'))
    .description("List the deployed servers, or one's tools, resources and prompts")
    .argument('[server]', "a server's slug")
    .addHelpText('after', examples('berth list', 'berth list weather --json'))
    .action(async (slug: string | undefined, options: ClientOptions) =>
      (await import('./list.ts')).list(slug, options),
    );

  withClientOptions(program.command('versions'))
    .description("List a server's versions")
    .argument('<server>', "a server's slug")
    .option(
      '--delete <version>',
      'first delete this one, with its finished tasks (repeatable)',
      (text, others: number[] | undefined) => [...(others ?? []), versionNumber(text)],
    )
    .addHelpText('after', examples('berth versions weather', 'berth versions weather --delete 3'))
    .action(async (slug: string, options: ClientOptions) =>
      (await import('./versions.ts')).versions(slug, options),
    );

  withClientOptions(program.command('review'))
    .description('Show what a remote server has changed since it was pinned')
    .argument('<server>', "a server's slug")
    .addHelpText('after', examples('berth review tracker'))
    .action(async (slug: string, options: ClientOptions) =>
      (await import('./review.ts')).review(slug, options),
    );

  withClientOptions(program.command('approve'))
    .description("Accept a remote server's change, as a new version")
    .argument('<server>', "a server's slug")
    .argument('<digest>', 'the one that berth review printed')
    .addHelpText('after', examples('berth approve tracker 9f2c41d07be35a68c1d4e0f7a2b96c53'))
    .action(async (slug: string, digest: string, options: ClientOptions) =>
      (await import('./review.ts')).approve(slug, digest, options),
    );

  withClientOptions(program.command('rollback'))
    .description('Make another version live, with its vars and settings')
    .argument('<server>', "a server's slug")
    .argument('[version]', 'default: the one before the live one', versionNumber)
    .option('--allow-wider-access', 'go ahead though that version is public or reaches more hosts')
    .addHelpText('after', examples('berth rollback weather', 'berth rollback weather 3'))
    .action(async (slug: string, version: number | undefined, options: ClientOptions) =>
      (await import('./versions.ts')).rollback(slug, version, options),
    );
}

import { Argument, type Command, Option } from 'commander';
import { type ClientOptions, examples, repeated, withClientOptions } from '../options.ts';
import type { SecretOptions, SetOptions } from './secrets.ts';

const withOwner = (command: Command) =>
  withClientOptions(command.option('--shared', "the tenant's, which its projects share"));

export function addSecretCommands(program: Command): void {
  const secrets = program
    .command('secrets')
    .description('List, set and delete the secrets that code reads as env.NAME')
    .addHelpText(
      'after',
      examples(
        'berth secrets set STRIPE_KEY --host api.stripe.com',
        'berth secrets set SIGNING_KEY < key.pem',
        'berth secrets set MAPS_KEY --shared --only-project main --host maps.example.com --parameter key',
        'berth secrets agents sealed-only',
      ),
    );

  withOwner(secrets.command('list', { isDefault: true }))
    .description('List names, never values (the default)')
    .action(async (options: SecretOptions) => (await import('./secrets.ts')).listSecrets(options));

  withOwner(
    secrets
      .command('set')
      .summary('Set a secret, from a prompt or standard input')
      .description(
        'Set a secret, from a hidden prompt or standard input. One that exists keeps the settings that no flag replaces.',
      )
      .argument('<NAME>', 'such as STRIPE_KEY')
      // Commander's own complaint would repeat them, and one is likely to be the value.
      .allowExcessArguments()
      .option('--host <host>', 'seal it: only this host gets the value (repeatable)', repeated)
      .option('--header <name>', 'the header that it goes in (default: authorization)')
      .option('--parameter <name>', 'the query parameter that it goes in')
      .addOption(
        new Option('--unsealed', 'drop its hosts, and let code read it').conflicts([
          'host',
          'header',
          'parameter',
        ]),
      )
      .option('--note <text>', 'what it is for')
      .option('--only-project <project>', 'with --shared: give it only to this one (repeatable)', repeated)
      .addOption(new Option('--all-projects', 'with --shared: lift that limit').conflicts('onlyProject')),
  ).action(async (name: string, options: SetOptions, command: Command) => {
    if (command.args.length > 1 || name.includes('='))
      command.error('error: give only the name. The value is asked for, or read from standard input.');
    await (await import('./secrets.ts')).setSecret(name, options);
  });

  withOwner(secrets.command('delete'))
    .description('Delete a secret')
    .argument('<NAME>')
    .action(async (name: string, options: SecretOptions) =>
      (await import('./secrets.ts')).deleteSecret(name, options),
    );

  withClientOptions(secrets.command('agents'))
    .description('Show or choose which secrets go to code that an agent deployed')
    .addArgument(new Argument('[which]').choices(['sealed-only', 'all']))
    .action(async (which: string | undefined, options: ClientOptions) =>
      (await import('./secrets.ts')).chooseForAgents(which, options),
    );
}

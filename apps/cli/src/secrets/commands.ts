import { Argument } from 'commander';
import type { BerthCommand } from '../berth-command.ts';
import type { SetOptions } from './secrets.ts';

const withOwner = (command: BerthCommand) =>
  command.option('--shared', "the tenant's, which its projects share").inProject();

export function addSecretCommands(program: BerthCommand): void {
  const secrets = program
    .subcommand('secrets', 'List, set and delete the secrets that code reads as env.NAME')
    .examples(
      'berth secrets set STRIPE_KEY --host api.stripe.com',
      'berth secrets set SIGNING_KEY < key.pem',
      'berth secrets set MAPS_KEY --shared --only-project main --host maps.example.com --parameter key',
      'berth secrets agents sealed-only',
    );

  withOwner(secrets.command('list', { isDefault: true }))
    .description('List names, never values (the default)')
    .runs(async () => (await import('./secrets.ts')).listSecrets);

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
      .repeatable('--host <host>', 'seal it: only this host gets the value')
      .option('--header <name>', 'the header that it goes in (default: authorization)')
      .option('--parameter <name>', 'the query parameter that it goes in')
      .exclusive('--unsealed', 'drop its hosts, and let code read it', ['host', 'header', 'parameter'])
      .option('--keep-value', 'ask for no value: only seal it, narrow it or change its note')
      .option('--note <text>', 'what it is for')
      .repeatable('--only-project <project>', 'with --shared: give it only to this one')
      .exclusive('--all-projects', 'with --shared: lift that limit', 'onlyProject'),
  ).action(async (name: string, options: SetOptions, command: BerthCommand) => {
    if (command.args.length > 1 || name.includes('='))
      command.error('error: give only the name. The value is asked for, or read from standard input.');
    await (await import('./secrets.ts')).setSecret(name, options);
  });

  withOwner(secrets.command('delete'))
    .description('Delete a secret')
    .argument('<NAME>')
    .runs(async () => (await import('./secrets.ts')).deleteSecret);

  secrets
    .subcommand('agents', 'Show or choose which secrets go to code that an agent deployed')
    .inProject()
    .addArgument(new Argument('[which]').choices(['sealed-only', 'all']))
    .runs(async () => (await import('./secrets.ts')).chooseForAgents);
}

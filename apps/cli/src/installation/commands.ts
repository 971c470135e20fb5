import { type Role, ROLES } from '@berth/node/roles';
import { type Command, Option } from 'commander';
import { examples, type JsonOption, withJson } from '../options.ts';

/** They work on this host's own data, with the platform's settings and no login. */
export function addInstallationCommands(program: Command): void {
  program
    .command('start')
    .description('Run the platform')
    .addOption(new Option('--role <role>', 'which part of a cluster to run').choices(ROLES).default('all'))
    .option('--demo', 'also set up a demo tenant that runs the weather example')
    .addHelpText(
      'after',
      examples(
        'berth start --demo',
        'BERTH_PORT=9000 BERTH_DATA_DIR=/srv/berth berth start',
        'BERTH_PORT=8701 berth start --role worker',
      ),
    )
    .action(async (options: { role: Role; demo?: boolean }) => (await import('./start.ts')).start(options));

  program
    .command('rotate-key')
    .description('Replace the generated master key, from the next start')
    .option('--lost', 'go on without a master key that is lost, and so without the secrets under it')
    .action(async (options: { lost?: boolean }) => (await import('./maintenance.ts')).rotateKey(options));

  withJson(program.command('doctor'))
    .description("Check an installation, and change nothing; run it with the platform's settings")
    .addHelpText('after', examples('berth doctor', 'BERTH_DATA_DIR=/srv/berth berth doctor --json'))
    .action(async (options: JsonOption) => (await import('./doctor.ts')).doctor(options));

  withJson(program.command('backup <file>'))
    .description(
      "Write the whole installation to a file, and its master key to another; run it with the platform's settings",
    )
    .option('--no-key', 'do not write the master key to <file>.key')
    .addHelpText(
      'after',
      examples('berth backup berth.backup', 'BERTH_DATA_DIR=/srv/berth berth backup berth.backup --no-key'),
    )
    .action(async (file: string, options: JsonOption & { key: boolean }) =>
      (await import('./maintenance.ts')).backup(file, options),
    );

  withJson(program.command('restore <file>'))
    .description('Fill an empty installation from a backup')
    .addHelpText(
      'after',
      examples('berth restore berth.backup', 'DATABASE_URL=postgresql://… berth restore berth.backup'),
    )
    .action(async (file: string, options: JsonOption) =>
      (await import('./maintenance.ts')).restore(file, options),
    );
}

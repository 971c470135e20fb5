import { ROLES } from '@berth/node/roles';
import { Option } from 'commander';
import type { BerthCommand } from '../berth-command.ts';

/** They work on this host's own data, with the platform's settings and no login. */
export function addInstallationCommands(program: BerthCommand): void {
  program
    .subcommand('start', 'Run the platform')
    .addOption(new Option('--role <role>', 'which part of a cluster to run').choices(ROLES).default('all'))
    .option('--demo', 'also set up a demo tenant that runs the weather example')
    .examples(
      'berth start --demo',
      'BERTH_PORT=9000 BERTH_DATA_DIR=/srv/berth berth start',
      'BERTH_PORT=8701 berth start --role worker',
    )
    .runs(async () => (await import('./start.ts')).start);

  program
    .subcommand('rotate-key', 'Replace the generated master key, from the next start')
    .option('--lost', 'go on without a master key that is lost, and so without the secrets under it')
    .runs(async () => (await import('./maintenance.ts')).rotateKey);

  program
    .command('doctor')
    .withJson()
    .description("Check an installation, and change nothing; run it with the platform's settings")
    .examples('berth doctor', 'BERTH_DATA_DIR=/srv/berth berth doctor --json')
    .runs(async () => (await import('./doctor.ts')).doctor);

  program
    .command('backup <file>')
    .withJson()
    .description(
      "Write the whole installation to a file, and its master key to another; run it with the platform's settings",
    )
    .option('--no-key', 'do not write the master key to <file>.key')
    .option(
      '--no-files',
      'leave out installed packages and volumes, for a folder that is backed up by other means',
    )
    .examples('berth backup berth.backup', 'BERTH_DATA_DIR=/srv/berth berth backup berth.backup --no-key')
    .runs(async () => (await import('./maintenance.ts')).backup);

  program
    .subcommand('restore <file>', 'Fill an empty installation from a backup')
    .withJson()
    .examples('berth restore berth.backup', 'DATABASE_URL=postgresql://… berth restore berth.backup')
    .runs(async () => (await import('./maintenance.ts')).restore);
}

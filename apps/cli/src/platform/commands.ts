import { type Command, Option } from 'commander';
import { examples } from '../options.ts';
import { type Role, ROLES } from './roles.ts';

export function addStartCommand(program: Command): void {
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
    .action(async (options: { lost?: boolean }) => (await import('./rotate-key.ts')).rotateKey(options));
}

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
    .action(async () => {
      const [{ readSettings }, { rotateSavedKey }] = await Promise.all([
        import('@berth/contracts'),
        import('./keys.ts'),
      ]);
      const file = await rotateSavedKey(readSettings(process.env));
      console.log(
        `Wrote a new master key to ${file}. Restart Berth: it will encrypt all secrets under it, and forget the old one.`,
      );
    });
}

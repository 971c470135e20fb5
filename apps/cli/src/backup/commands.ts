import type { Command } from 'commander';
import { examples, type JsonOption, withJson } from '../options.ts';

export function addBackupCommands(program: Command): void {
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
      (await import('./backup.ts')).backup(file, options),
    );

  withJson(program.command('restore <file>'))
    .description('Fill an empty installation from a backup')
    .addHelpText(
      'after',
      examples('berth restore berth.backup', 'DATABASE_URL=postgresql://… berth restore berth.backup'),
    )
    .action(async (file: string, options: JsonOption) =>
      (await import('./restore.ts')).restore(file, options),
    );
}

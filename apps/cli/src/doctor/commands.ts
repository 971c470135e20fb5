import type { Command } from 'commander';
import { examples, type JsonOption, withJson } from '../options.ts';

export function addDoctorCommand(program: Command): void {
  withJson(program.command('doctor'))
    .description("Check an installation, and change nothing; run it with the platform's settings")
    .addHelpText('after', examples('berth doctor', 'BERTH_DATA_DIR=/srv/berth berth doctor --json'))
    .action(async (options: JsonOption) => (await import('./doctor.ts')).doctor(options));
}

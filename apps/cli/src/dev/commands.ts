import type { BerthCommand } from '../berth-command.ts';
import { withServerOptions } from '../deploy/commands.ts';
import { wholeNumber } from '../options.ts';
import type { DevOptions } from './dev.ts';

function devCommand(command: BerthCommand, usualPort: number): BerthCommand {
  command
    .usage('[options] [path] [-- server arguments]')
    .argument('[path]', 'a folder or a file (default: this folder)')
    .option('--port <port>', `default: ${usualPort}, or a free one if that is taken`, wholeNumber(1, 65_535));
  return withServerOptions(command).action(async (_path: unknown, options: DevOptions) => {
    const { path, args } = command.pathAndServerArgs();
    await (await import('./dev.ts')).dev(path, { ...options, args }, usualPort);
  });
}

export function addDevCommands(program: BerthCommand): void {
  devCommand(program.command('dev'), 8710)
    .summary('Run the project in a local sandbox, reloading on save')
    .description(
      'Run the project in the real sandbox, on a private platform that only this machine can reach. It needs no account, reads .env, reloads on save, and prints each call with its logs.',
    )
    .examples(
      'berth dev',
      'berth dev weather.ts --port 3000',
      'BERTH_EGRESS_ALLOW=127.0.0.1 berth dev   # reach a local database',
    );

  for (const name of ['inspect', 'mcp:inspector']) {
    devCommand(program.command(name, { hidden: name !== 'inspect' }), 9100)
      .description('Run `dev`, and open the inspector on it in a browser')
      .option('--no-open', 'only print the link')
      .examples('berth inspect', 'berth inspect --port 9200 --no-open');
  }
}

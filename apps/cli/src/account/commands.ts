import { type Command, Option } from 'commander';
import { examples, type JsonOption, withClientOptions, withJson } from '../options.ts';
import type { LoginOptions } from './login.ts';

export function addAccountCommands(program: Command): void {
  withClientOptions(
    program
      .command('login')
      .description('Log in through a browser, or with a token')
      .argument('[url]', 'the platform (default: BERTH_API_URL, the last login, or http://localhost:8700)')
      .option('--token <token>', 'save this token; one on standard input is taken too')
      .option('--paste', 'ask for a token')
      .addOption(
        new Option('--browser', 'use a browser without reading standard input').conflicts(['token', 'paste']),
      )
      .option('--no-open', 'only print the link, for a browser on another machine'),
  )
    .addHelpText('after', examples('berth login https://berth.example.com', 'berth login < token.txt'))
    .action(async (url: string | undefined, options: LoginOptions) =>
      (await import('./login.ts')).login(url, options),
    );

  withJson(program.command('logout'))
    .description('End and forget the saved login')
    .action(async (options: JsonOption) => (await import('./login.ts')).logout(options));

  withJson(program.command('whoami'))
    .description('Show who you are, your roles and your project')
    .action(async (options: JsonOption) => (await import('./whoami.ts')).whoami(options));
}

export function addResetPasswordCommand(program: Command): void {
  withJson(program.command('reset-password'))
    .summary('Print a link that resets a password')
    .description(
      "Print a one-time link that resets a password. On Berth's host it needs no login: it reads the operator's token from BERTH_ADMIN_TOKEN or BERTH_DATA_DIR.",
    )
    .argument('<email>', "the account's address")
    .addHelpText('after', examples('berth reset-password ada@example.com'))
    .action(async (email: string, options: JsonOption) =>
      (await import('./reset-password.ts')).resetPassword(email, options),
    );
}

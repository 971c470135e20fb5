import type { BerthCommand } from '../berth-command.ts';

export function addAccountCommands(program: BerthCommand): void {
  program
    .subcommand('login', 'Log in through a browser, or with a token')
    .argument('[url]', 'the platform (default: BERTH_API_URL, the last login, or http://localhost:8700)')
    .option('--token <token>', 'save this token; one on standard input is taken too')
    .option('--paste', 'ask for a token')
    .exclusive('--browser', 'use a browser without reading standard input', ['token', 'paste'])
    .option('--no-open', 'only print the link, for a browser on another machine')
    .inProject()
    .examples('berth login https://berth.example.com', 'berth login < token.txt')
    .runs(async () => (await import('./login.ts')).login);

  program
    .subcommand('logout', 'End and forget the saved login')
    .withJson()
    .runs(async () => (await import('./login.ts')).logout);

  program
    .subcommand('whoami', 'Show who you are, your roles and your project')
    .withJson()
    .runs(async () => (await import('./whoami.ts')).whoami);
}

export function addResetPasswordCommand(program: BerthCommand): void {
  program
    .command('reset-password')
    .withJson()
    .summary('Print a link that resets a password')
    .description(
      "Print a one-time link that resets a password. On Berth's host it needs no login: it reads the operator's token from BERTH_ADMIN_TOKEN or BERTH_DATA_DIR.",
    )
    .argument('<email>', "the account's address")
    .examples('berth reset-password ada@example.com')
    .runs(async () => (await import('./reset-password.ts')).resetPassword);
}

import { BerthCommand } from '../src/berth-command.ts';

function parse(...words: string[]) {
  const program = new BerthCommand('berth').exitOverride().configureOutput({ writeErr: () => {} });
  const tokens = program.subcommand('tokens', '');
  tokens.subcommand('list', '', { isDefault: true }).action(() => {});
  tokens.subcommand('revoke', '').argument('<id>');
  program.parse(words, { from: 'user' });
}

test("a mistyped command is named, and not taken for the default one's argument", () => {
  expect(() => parse('tokens', 'delete', 'a')).toThrow("unknown command 'delete'. Choose from list, revoke.");
});

test('a command that is named still refuses an argument too many', () => {
  expect(() => parse('tokens', 'list', 'a')).toThrow("too many arguments for 'list'");
});

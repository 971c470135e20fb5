import type { BerthCommand } from '../berth-command.ts';

export function addSqlCommand(program: BerthCommand): void {
  program
    .subcommand('sql', "Run one statement on the project's tables")
    .inProject()
    .argument('<query>', 'with $1, $2, … for values')
    .argument('[params...]', 'the values, as text, which PostgreSQL converts')
    .examples(
      "berth sql 'CREATE TABLE notes (id serial PRIMARY KEY, body text)'",
      "berth sql 'SELECT * FROM notes WHERE id > $1' 10 --json",
    )
    .runs(async () => (await import('./sql.ts')).runSql);
}

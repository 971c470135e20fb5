import type { Command } from 'commander';
import { type ClientOptions, examples, withClientOptions } from '../options.ts';

export function addSqlCommand(program: Command): void {
  withClientOptions(program.command('sql'))
    .description("Run one statement on the project's tables")
    .argument('<query>', 'with $1, $2, … for values')
    .argument('[params...]', 'the values, as text, which PostgreSQL converts')
    .addHelpText(
      'after',
      examples(
        "berth sql 'CREATE TABLE notes (id serial PRIMARY KEY, body text)'",
        "berth sql 'SELECT * FROM notes WHERE id > $1' 10 --json",
      ),
    )
    .action(async (query: string, params: string[], options: ClientOptions) =>
      (await import('./sql.ts')).runSql(query, params, options),
    );
}

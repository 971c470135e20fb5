import { openProject } from '../account/open-project.ts';
import type { ClientOptions } from '../options.ts';
import { note, print, printJson, table } from '../terminal/output.ts';

const cell = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export async function runSql(query: string, params: string[], options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const result = await api.send('POST /v1/projects/:pid/sql', { body: { query, params } });
  if (options.json) return printJson(result);
  const { rows, row_count } = result;
  if (rows[0]) print(table([Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cell))]));
  note(`${row_count} ${row_count === 1 ? 'row' : 'rows'}`);
}

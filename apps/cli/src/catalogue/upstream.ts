import { waysToRun } from '@berth/importer';
import { openProject } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { note, printJson, printTable } from '../terminal/output.ts';

export async function searchUpstream(
  search: string | undefined,
  options: ClientOptions & { entry?: string },
): Promise<void> {
  const { entry: name, json } = options;
  const api = await openProject(options);
  const page = await api.send('GET /v1/projects/:pid/upstream-servers', { query: { search, name } });
  if (name !== undefined) {
    if (!page.data[0])
      throw new CliError(`The registry has no "${name}". \`berth registry TEXT\` searches it.`, 'not_found');
    return printJson(page.data[0].server);
  }
  if (json) return printJson(page);
  printTable(page.data, 'The registry has no server with that in its name.', {
    NAME: (each) => each.name + (each.is_deprecated ? ' (deprecated)' : ''),
    VERSION: ({ version }) => version,
    FROM: ({ server }) => waysToRun(server)[0] ?? 'cannot be hosted',
    DESCRIPTION: ({ description }) => description,
  });
  if (page.next_cursor) note('', 'There are more. Search for more of the name.');
  if (page.data.length > 0) note('', 'To host one: berth registry --entry NAME | berth import -');
}

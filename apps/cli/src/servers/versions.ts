import { openProject } from '../account/open-project.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, print, printJson, printList } from '../terminal/output.ts';

export async function versions(slug: string, options: ClientOptions): Promise<void> {
  printList(
    await (await openProject(options)).versions(slug),
    { json: options.json, empty: `${slug} has no versions.` },
    {
      VERSION: ({ version, live }) => `${version}${live ? ' (live)' : ''}`,
      DEPLOYED: ({ created_at }) => localTime(created_at),
      BY: ({ created_by_name }) => created_by_name,
      TOOLS: ({ tools }) => tools.join(', '),
    },
  );
}

export async function rollback(
  slug: string,
  version: number | undefined,
  options: ClientOptions,
): Promise<void> {
  const server = await (await openProject(options)).rollback(slug, version);
  if (options.json) printJson(server);
  else print(`Version ${server.version} of ${server.slug} is live.`);
}

import type { Version } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, note, printList, report } from '../terminal/output.ts';

export async function versions(slug: string, options: ClientOptions & { delete?: number[] }): Promise<void> {
  const api = await openProject(options);
  for (const version of options.delete ?? []) {
    await api.send('DELETE /v1/projects/:pid/servers/:slug/versions/:version', { slug, version });
    note(`Deleted version ${version} of ${slug}.`);
  }
  const found = await api.list('GET /v1/projects/:pid/servers/:slug/versions', { slug });
  printList(options, found, `${slug} has no versions.`, {
    VERSION: ({ version, live }) => `${version}${live ? ' (live)' : ''}`,
    DEPLOYED: ({ created_at }) => localTime(created_at),
    BY: ({ created_by_name }) => created_by_name,
    ...(found.some((each) => each.package) && {
      PACKAGE: ({ package: source }: Version) =>
        source ? `${source.type}:${source.name} ${source.version}` : '',
    }),
    TOOLS: ({ tools }) => tools.join(', '),
  });
}

export async function rollback(
  slug: string,
  version: number | undefined,
  options: ClientOptions & { allowWiderAccess?: boolean },
): Promise<void> {
  const api = await openProject(options);
  const server = await api.send('POST /v1/projects/:pid/servers/:slug/rollback', {
    slug,
    body: { version, allow_wider_access: options.allowWiderAccess },
  });
  report(options, server, `Version ${server.version} of ${server.slug} is live.`);
}

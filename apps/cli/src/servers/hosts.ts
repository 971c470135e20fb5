import { openProject } from '../account/open-project.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, printList, report } from '../terminal/output.ts';

export async function hosts(
  slug: string,
  options: ClientOptions & { limit?: true | string[] },
): Promise<void> {
  const api = await openProject(options);
  const { limit } = options;
  if (!limit) {
    const reached = await api.list('GET /v1/projects/:pid/servers/:slug/hosts', { slug });
    return printList(options, reached, `${slug} has reached no host.`, {
      HOST: ({ host }) => host,
      'LAST REACHED': ({ last_reached_at }) => localTime(last_reached_at),
      NOW: ({ allowed }) => (allowed ? 'allowed' : 'refused'),
    });
  }
  const server = await api.send('POST /v1/projects/:pid/servers/:slug/hosts/limit', {
    slug,
    body: { hosts: limit === true ? undefined : limit },
  });
  const allowed = server.settings.outbound_hosts ?? [];
  const reach = allowed.length > 0 ? `only ${allowed.join(', ')}` : 'no host';
  report(
    options,
    server,
    `Version ${server.version} of ${slug} is live, and may reach ${reach}. To lift that, deploy with --any-host.`,
  );
}

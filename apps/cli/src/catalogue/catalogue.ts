import type { CatalogueEntry } from '@berth/contracts';
import { searchCatalogue, withAskedTools } from '@berth/ui-shared/catalogue-search';
import { openTenant } from '../account/open-project.ts';
import type { ClientOptions, TenantOptions } from '../options.ts';
import { note, printList, report } from '../terminal/output.ts';
import { openServer } from './named-server.ts';

const lacking = ({ connections }: CatalogueEntry) =>
  connections.filter(({ status }) => status !== 'connected').map(({ name }) => name);

export async function search(words: string[], options: TenantOptions & { all?: boolean }): Promise<void> {
  const { api, tenant } = await openTenant(options);
  const { url, servers } = await api.send('GET /v1/me/catalogue/:tenant', { tenant: tenant.slug });
  const searched =
    words.length > 0
      ? await withAskedTools(servers, (server) =>
          api.send('GET /v1/projects/:pid/servers/:slug/tools', server),
        )
      : servers;
  const found = searchCatalogue(searched, words.join(' ')).map(({ server }) => server);
  const shown = found.filter(({ listed, on }) => listed || on || options.all || words.length > 0);
  const empty = words.length > 0 ? 'No server of yours has that.' : 'No server is listed for you.';
  printList(options, shown, empty, {
    SERVER: ({ project, slug, listed }) => `${project}/${slug}${listed ? '' : ' (not listed)'}`,
    ON: ({ on }) => (on ? 'on' : 'off'),
    STATE: (server) => (lacking(server).length > 0 ? `connect ${lacking(server).join(', ')}` : server.status),
    TOOLS: ({ tools, tools_vary }) => (tools_vary ? 'vary' : String(tools.length)),
    DESCRIPTION: ({ description }) => description,
  });
  if (options.json) return;
  note('', `All that are on are at ${url}. To set up a client: berth connect cursor --all`);
  if (shown.some((server) => lacking(server).length > 0))
    note(`Connect your accounts at ${api.url}/console/servers`);
  if (shown.length < found.length) note(`Add --all to see ${found.length - shown.length} more, not listed.`);
}

export const turn = (state: 'on' | 'off') => async (name: string, options: ClientOptions) => {
  const { api, slug } = await openServer(name, options);
  const choice = await api.send('PUT /v1/projects/:pid/servers/:slug/choice', {
    slug,
    body: { on: state === 'on' },
  });
  report(options, choice, `${name} is ${state} for you.`);
};

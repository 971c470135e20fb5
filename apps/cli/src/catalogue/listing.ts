import { fullName } from '../account/choose-project.ts';
import { openProject, openTenant } from '../account/open-project.ts';
import type { ClientOptions, TenantOptions } from '../options.ts';
import { note, printJson, printTable, report } from '../terminal/output.ts';
import { openServer } from './named-server.ts';

const ROUTE = 'PUT /v1/projects/:pid/servers/:slug/listing';
const wordFor = (listed: boolean) => (listed ? 'listed' : 'not listed');

export async function show({ json, ...options }: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const project = await api.send('GET /v1/projects/:pid/listing');
  if (json) return printJson(project);
  note(`${fullName(api.project)} is ${wordFor(project.listed)}.`, '');
  printTable(project.servers, 'It has no servers.', {
    SERVER: ({ slug }) => slug,
    LISTING: ({ listed }) =>
      listed === null ? `${wordFor(project.listed)}, as its project` : wordFor(listed),
    DESCRIPTION: ({ description, own_description }) => description ?? own_description,
  });
}

export const setListed = (listed: boolean) => async (name: string | undefined, options: ClientOptions) => {
  const { api, slug } = await openServer(name ?? '', options);
  const body = { listed };
  const listing = await (name === undefined
    ? api.send('PUT /v1/projects/:pid/listing', { body })
    : api.send(ROUTE, { slug, body }));
  report(options, listing, `${name ?? fullName(api.project)} is ${wordFor(listed)}.`);
};

export async function reset(name: string, options: ClientOptions): Promise<void> {
  const { api, slug } = await openServer(name, options);
  report(options, await api.send(ROUTE, { slug, body: { listed: null } }), `${name} follows its project.`);
}

export async function describe(name: string, text: string, options: ClientOptions): Promise<void> {
  const { api, slug } = await openServer(name, options);
  const listing = await api.send(ROUTE, { slug, body: { description: text.trim() || null } });
  report(options, listing, `${name} has ${listing.description ? 'your' : 'its own'} description.`);
}

export async function registry(
  access: 'public' | 'private' | undefined,
  options: TenantOptions,
): Promise<void> {
  const { api } = await openTenant(options);
  const now = await (access
    ? api.send('PUT /v1/tenants/:tid/registry', { body: { public: access === 'public' } })
    : api.send('GET /v1/tenants/:tid/registry'));
  const state = now.public ? 'shows anyone the listed servers that no policy restricts' : 'needs a token';
  report(options, now, `${now.url} ${state}.`);
}

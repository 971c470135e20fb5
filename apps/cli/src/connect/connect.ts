import {
  holdsScope,
  type CreatedToken,
  Manifest,
  type OfferedServer,
  type ServerDetail,
} from '@berth/contracts';
import type { ClientName, Connection } from '@berth/ui-shared/client-setups';
import { looksPublic } from '@berth/ui-shared/public-address';
import { checkedToken } from '../account/credentials.ts';
import { openProject } from '../account/open-project.ts';
import type { ProjectApi } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { note, print, printJson } from '../terminal/output.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { splitScopes } from '../tokens/tokens.ts';
import { clientNamed, setupFor } from './clients.ts';

export interface ConnectOptions extends ClientOptions {
  all?: boolean;
  oauth?: boolean;
  token?: string;
  scope?: string[];
}

function onlySlug(servers: { slug: string }[]): string {
  const slugs = servers.map(({ slug }) => slug);
  if (slugs.length > 1)
    throw new CliError(`Say which server: ${slugs.join(', ')}. With --all, one URL has them all.`);
  if (!slugs[0]) throw new CliError('The project has no servers. `berth deploy` adds one.', 'not_found');
  return slugs[0];
}

/** A client gets a token of its own. The login's could also change the project. */
async function tokenForClient(
  api: ProjectApi,
  server: ServerDetail,
  client: string,
  asked: string[],
): Promise<CreatedToken | undefined> {
  const manifest = Manifest.pick({ scopes: true, tool_policies: true }).parse(server.manifest);
  const scopes = new Set([...manifest.scopes, ...(server.settings.scopes ?? []), ...asked]);
  const lacking = new Set(
    manifest.tool_policies.flatMap((tool) => tool.scopes).filter((it) => !scopes.has(it)),
  );
  if (lacking.size > 0)
    note(`Some tools need more: add ${[...lacking].map((it) => `--scope ${it}`).join(' ')}.`);
  if (server.auth === 'none' && scopes.size === 0) return undefined;

  const created = await api.send('POST /v1/projects/:pid/tokens', {
    body: { name: `${client} for ${server.slug}`, scopes: [...scopes.add('mcp')], server: server.slug },
  });
  note(
    `Created a token that can call only ${server.slug}. To withdraw it: berth tokens revoke ${created.id}`,
    'With --oauth, a member signs in instead and needs no token.',
  );
  return created;
}

/** A `user` may neither read a project's configuration nor make a token. */
async function isUser(api: ProjectApi): Promise<boolean> {
  const { project } = api;
  const { person, memberships } = await api.send('GET /v1/me');
  return (
    !person?.operator &&
    memberships.some(
      ({ tenant, scopes, projects }) =>
        tenant.id === project.tenant.id && !holdsScope(projects[project.id] ?? scopes, 'read'),
    )
  );
}

async function offeredServer(api: ProjectApi, wanted: string | undefined): Promise<OfferedServer> {
  const { project } = api;
  const offered = (await api.list('GET /v1/me/servers')).filter(
    (server) => server.tenant === project.tenant.slug && server.project === project.slug,
  );
  const slug = wanted ?? onlySlug(offered);
  const server = offered.find((each) => each.slug === slug);
  if (server) return server;
  const slugs = offered.map((each) => each.slug);
  const hint = suggestion(slug, slugs, 'The project has none.');
  throw new CliError(`There is no server "${slug}". ${hint}`, 'not_found');
}

/** A new token would be in no member's policy, and would have no account at a connection. */
async function needsPerson(api: ProjectApi, { slug, members = [] }: ServerDetail): Promise<boolean> {
  const connections = await api.list('GET /v1/projects/:pid/connections');
  if (connections.some(({ servers }) => servers.includes(slug))) return true;
  const policies = await Promise.all(
    members
      .filter(({ status }) => status !== 'missing')
      .map((member) => api.send('GET /v1/projects/:pid/servers/:slug/policy', { slug: member.slug })),
  );
  return policies.some(({ allow }) => allow);
}

async function connectionFor(
  client: ClientName,
  wanted: string | undefined,
  options: ConnectOptions,
): Promise<Connection & { tokenId?: string; signsIn: boolean }> {
  const token = options.token === undefined ? undefined : checkedToken(options.token, '--token');
  const api = await openProject(options);
  if (options.all) {
    if (wanted !== undefined)
      throw new CliError(`--all is for every server. Leave out either it or "${wanted}".`);
    const { tenant, url } = await api.send('GET /v1/me/catalogue/:tenant', {
      tenant: api.project.tenant.slug,
    });
    return { slug: tenant.slug, url, token, signsIn: !token };
  }
  if (await isUser(api)) return { ...(await offeredServer(api, wanted)), token, signsIn: !token };
  const server = await api.send('GET /v1/projects/:pid/servers/:slug', {
    slug: wanted ?? onlySlug(await api.list('GET /v1/projects/:pid/servers')),
  });
  const { allow, direct } = await api.send('GET /v1/projects/:pid/servers/:slug/policy', {
    slug: server.slug,
  });
  if (direct === false)
    throw new CliError(
      `${server.slug} can be used only through a composed server: ${server.member_of.join(', ') || 'it is in none yet'}.`,
    );
  // A new token would not be in the policy.
  if (token || options.oauth || allow || (await needsPerson(api, server)))
    return { ...server, token, signsIn: !token && (server.auth !== 'none' || allow !== undefined) };
  const created = await tokenForClient(api, server, client, splitScopes(options.scope ?? []));
  return { ...server, token: created?.token, tokenId: created?.id, signsIn: false };
}

function howItSignsIn(client: ClientName, url: string): string {
  if (client !== 'claude-desktop')
    return 'The client opens a browser for you to sign in and allow it. `berth grants` lists what you have allowed.';
  const bridged = 'This file takes only commands, so this one uses your `berth login`.';
  // Anthropic's cloud calls a connector, and not the app.
  return looksPublic(url)
    ? `${bridged} If the internet can reach ${url}, you can add it as a custom connector instead.`
    : bridged;
}

export async function connect(
  given: string,
  slug: string | undefined,
  options: ConnectOptions,
): Promise<void> {
  const client = clientNamed(given);
  const { tokenId = null, signsIn, ...connection } = await connectionFor(client, slug, options);
  const setup = setupFor(client, connection);

  if (options.json)
    return printJson({
      client,
      server: connection.slug,
      url: connection.url,
      oauth: signsIn,
      token_id: tokenId,
      ...setup,
    });
  if (signsIn) note(howItSignsIn(client, connection.url));
  if (setup.command) {
    note('Run this:', '');
    return print(setup.command);
  }
  note(
    `Add this to ${setup.file}${connection.token ? ', and keep that file out of version control' : ''}:`,
    '',
  );
  printJson(setup.config);
}

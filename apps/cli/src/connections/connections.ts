import { type Connection, type OwnConnection, type PresetName, SetConnection } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import type { ProjectApi } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions, YesOption } from '../options.ts';
import { readValue } from '../secrets/read-value.ts';
import { confirmLoss } from '../terminal/confirm.ts';
import { note, printList, report } from '../terminal/output.ts';

export async function listConnections(options: ClientOptions): Promise<void> {
  const connections = await (await openProject(options)).list('GET /v1/projects/:pid/connections');
  printList(options, connections, 'There are no connections. `berth connections set <name>` makes one.', {
    NAME: ({ name }) => name,
    TYPE: ({ type }) => type,
    HOSTS: ({ hosts }) => hosts.join(', '),
    'USED BY': ({ servers }) => servers.join(', '),
    PEOPLE: ({ people }) => people,
    TOKENS: ({ tokens }) => tokens.map(({ name }) => name).join(', '),
  });
}

const findConnection = async (api: ProjectApi, name: string) =>
  (await api.list('GET /v1/projects/:pid/connections')).find((each) => each.name === name);

export const holdersOf = ({ people, tokens }: Connection) => people + tokens.length;

interface SetOptions extends ClientOptions {
  host?: string[];
  header?: string;
  parameter?: string;
  about?: string;
  preset?: PresetName;
  mcpUrl?: string;
  authorizationUrl?: string;
  tokenUrl?: string;
  clientId?: string;
  clientSecret: boolean;
  clientAuth?: 'post' | 'basic';
  scope?: string[];
}

export async function setConnection(name: string, options: SetOptions): Promise<void> {
  const api = await openProject(options);
  const { host: hosts, header, parameter, about: help } = options;
  const oauth = {
    preset: options.preset,
    mcp_url: options.mcpUrl,
    authorization_url: options.authorizationUrl,
    token_url: options.tokenUrl,
    client_id: options.clientId,
    client_auth: options.clientAuth,
    scopes: options.scope,
  };
  const isOAuth = Object.values(oauth).some(Boolean);
  if (!isOAuth && !hosts)
    throw new CliError(
      'Name the host that gets the keys, with --host, or choose OAuth with --preset or --mcp-url.',
    );
  const client_secret =
    oauth.client_id && options.clientSecret ? await readValue("the client's secret") : undefined;
  const shared = { hosts, header, parameter, help };
  const { data: body, error } = SetConnection.safeParse(
    isOAuth ? { type: 'oauth', ...shared, ...oauth, client_secret } : { type: 'key', ...shared },
  );
  if (error)
    throw new CliError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  const before = await findConnection(api, name);
  const connection = await api.send('PUT /v1/projects/:pid/connections/:name', { name, body });
  report(options, connection, `Set ${name}. Its credentials go only to ${connection.hosts.join(', ')}.`);
  if (before && before.revision !== connection.revision && holdersOf(before) > 0)
    note('That changed what its callers had agreed to, so each has to connect again.');
  if (oauth.client_id) note(`Register this redirect URI with the client: ${connection.redirect_uri}`);
}

export async function deleteConnection(name: string, options: ClientOptions & YesOption): Promise<void> {
  const api = await openProject(options);
  const found = await findConnection(api, name);
  if (found && holdersOf(found) + found.servers.length > 0) {
    const stopped = found.servers.length > 0 ? ` Calls to ${found.servers.join(', ')} then fail.` : '';
    await confirmLoss(name, `This deletes ${name} for good, with everyone's credentials.${stopped}`, options);
  }
  await api.send('DELETE /v1/projects/:pid/connections/:name', { name });
  report(options, { name, deleted: true }, `Deleted ${name}, with everyone's credentials.`);
}

async function findOwn(api: ProjectApi, name: string): Promise<OwnConnection> {
  const { slug, tenant } = api.project;
  const found = (await api.list('GET /v1/me/connections')).find(
    (each) => each.name === name && each.project === slug && each.tenant === tenant.slug,
  );
  if (found) return found;
  throw new CliError(`${tenant.slug}/${slug} has no connection ${name}.`, 'not_found');
}

export async function connect(name: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const { id, type, hosts, help, revision, is_recorded } = await findOwn(api, name);
  const url = `${api.url}/console/connect/${id}`;
  if (type === 'oauth') return report(options, { url }, `To sign in at ${name}, open ${url}`);
  if (help) note(help);
  note(`Your key goes only to ${hosts.join(', ')}.`);
  if (is_recorded)
    note("The project's traces will keep what your calls send and get, and its members can read that.");
  const body = { value: await readValue(`your key for ${name}`), revision, is_recorded };
  report(options, await api.send('PUT /v1/me/connections/:id', { id, body }), `Connected ${name}.`);
}

export async function disconnect(name: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  await api.send('DELETE /v1/me/connections/:id', { id: (await findOwn(api, name)).id });
  report(options, { name, connected: false }, `Disconnected ${name}.`);
}

export async function setForToken(name: string, token_id: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const body = { value: await readValue(`the token's credential at ${name}`) };
  const connection = await api.send('PUT /v1/projects/:pid/connections/:name/callers/:token_id', {
    name,
    token_id,
    body,
  });
  report(options, connection, `Set the token's credential at ${name}.`);
}

export async function deleteForToken(name: string, token_id: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  await api.send('DELETE /v1/projects/:pid/connections/:name/callers/:token_id', { name, token_id });
  report(options, { name, token_id, deleted: true }, `Deleted the token's credential at ${name}.`);
}

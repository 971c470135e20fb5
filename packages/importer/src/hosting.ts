import type { ApiClient } from '@berth/api-client';
import type { DeployedServer, Project, ServerDetail } from '@berth/contracts';
import { secretsOf } from '@berth/server-model';
import { type PlannedDeploy, type ProjectState, turnsToolsOff } from './plan.ts';

export type ProjectClient = Pick<ApiClient<'pid' | 'tid'>, 'send' | 'list'>;

export type Outcome = { server: DeployedServer } | { code: string; reason: string; connect_url?: string };

/** Without the tools that its policy hides, as `runDeploy` reports a server. */
async function readServer(api: ProjectClient, slug: string): Promise<ServerDetail> {
  const [server, policy] = await Promise.all([
    api.send('GET /v1/projects/:pid/servers/:slug', { slug }),
    api.send('GET /v1/projects/:pid/servers/:slug/policy', { slug }),
  ]);
  return { ...server, tools: server.tools.filter((name) => !policy.tools?.[name]?.hidden) };
}

export async function readProject(api: ProjectClient, mayWriteSecrets: boolean): Promise<ProjectState> {
  const [listed, secrets, connections] = await Promise.all([
    api.list('GET /v1/projects/:pid/servers'),
    api.list('GET /v1/projects/:pid/secrets'),
    api.list('GET /v1/projects/:pid/connections'),
  ]);
  const servers = await Promise.all(listed.map(({ slug }) => readServer(api, slug)));
  const secretsInUse = servers.flatMap(({ settings }) => secretsOf(settings));
  return { servers, secrets, connections, secretsInUse, mayWriteSecrets };
}

/** The CLI's and the console's errors both have one. */
const codeOf = (error: unknown) => (error as { code?: string }).code ?? 'internal';

async function storeKeys(api: ProjectClient, project: Project, { keys }: PlannedDeploy): Promise<void> {
  for (const key of keys) {
    if ('secret' in key) {
      if (key.body)
        await api.send('PUT /v1/projects/:pid/secrets/:name', { name: key.secret, body: key.body });
      continue;
    }
    const { connection: name, body, isNew, ownValue: value } = key;
    if (isNew) await api.send('PUT /v1/projects/:pid/connections/:name', { name, body });
    if (value === undefined) continue;
    // The deploy reads the tools with the importer's own credential.
    const me = await api.send('GET /v1/me');
    if (me.kind === 'token') {
      await api.send('PUT /v1/projects/:pid/connections/:name/callers/:token_id', {
        name,
        token_id: me.id,
        body: { value },
      });
    } else if (me.kind === 'person') {
      const own = (await api.list('GET /v1/me/connections')).find(
        (each) => each.name === name && each.project === project.slug && each.tenant === project.tenant.slug,
      );
      if (own) await api.send('PUT /v1/me/connections/:id', { id: own.id, body: { value } });
    }
  }
}

/** So that a server which could not be hosted leaves no key behind. */
async function removeKeys(api: ProjectClient, { keys }: PlannedDeploy): Promise<void> {
  await Promise.allSettled(
    keys.flatMap((key) => {
      if ('secret' in key)
        return key.body ? api.send('DELETE /v1/projects/:pid/secrets/:name', { name: key.secret }) : [];
      return key.isNew
        ? api.send('DELETE /v1/projects/:pid/connections/:name', { name: key.connection })
        : [];
    }),
  );
}

function withoutValues(message: string, { keys }: PlannedDeploy): string {
  const values = keys.flatMap((key) => ('secret' in key ? key.body?.value : key.ownValue) ?? []);
  return values
    .filter(({ length }) => length >= 4)
    .reduce((text, value) => text.replaceAll(value, '[redacted]'), message);
}

/** The platform's advice names a deploy's options, and a file has none. */
function inTermsOfTheFile(message: string, { keys }: PlannedDeploy): string {
  const refusal = /The remote server at \S+ refused the credentials \(HTTP \d+\)\./.exec(message)?.[0];
  const isFromFile = keys.some((key) => ('secret' in key ? key.body : key.ownValue));
  return refusal && isFromFile ? `${refusal} Give the entry a key that works, and import again.` : message;
}

async function deploy(api: ProjectClient, item: PlannedDeploy, onProgress: (line: string) => void) {
  const send = (request: PlannedDeploy['request']) =>
    api.send('POST /v1/projects/:pid/servers', {
      body: { ...request, replaces: null },
      query: { closed: turnsToolsOff(item) ? 'true' : undefined },
      timeout: false,
      onProgress,
    });
  const { request, keys } = item;
  try {
    return await send(request);
  } catch (error) {
    // A client signs in where a server asks it to, so the file does not say which do.
    const asksToSignIn = request.remote && keys.length === 0 && /\b401\b/.test((error as Error).message);
    if (!request.remote || !asksToSignIn) throw error;
    return await send({ ...request, remote: { ...request.remote, oauth: true } }).catch((second: unknown) => {
      if (codeOf(second) === 'connection_required') throw second;
      throw Object.assign(error as Error, {
        message: `${(error as Error).message}\nOAuth could not be set up either. ${(second as Error).message}`,
      });
    });
  }
}

/** Until this, the server is closed, so that nobody can call a tool that the file turns off. */
async function hideTools(
  api: ProjectClient,
  server: DeployedServer,
  { tools }: PlannedDeploy,
): Promise<DeployedServer> {
  const { only, except = [] } = tools ?? {};
  const hidden = [...except, ...server.tools.filter((name) => only && !only.includes(name))];
  await api
    .send('PUT /v1/projects/:pid/servers/:slug/policy', {
      slug: server.slug,
      body: { tools: Object.fromEntries(hidden.map((name) => [name, { hidden: true }])) },
    })
    .catch((error: Error) => {
      error.message = `It is hosted, but lets nobody in, because its policy could not be set. ${error.message}`;
      throw error;
    });
  return { ...server, tools: server.tools.filter((name) => !hidden.includes(name)) };
}

/** Stores an item's keys and deploys it. A failure is returned, so that it stops no other. */
export async function runDeploy(
  api: ProjectClient,
  project: Project,
  item: PlannedDeploy,
  onProgress: (line: string) => void = () => {},
): Promise<Outcome> {
  try {
    await storeKeys(api, project, item);
    const server = await deploy(api, item, onProgress);
    return { server: turnsToolsOff(item) ? await hideTools(api, server, item) : server };
  } catch (error) {
    const code = codeOf(error);
    const { slug } = item.request;
    const isAbsent = await api.list('GET /v1/projects/:pid/servers').then(
      (servers) => !servers.some((server) => server.slug === slug),
      () => false,
    );
    // The person has yet to connect, or the deploy may have gone through after all.
    if (isAbsent && code !== 'connection_required' && code !== 'unreachable') await removeKeys(api, item);
    const reason = withoutValues((error as Error).message, item);
    const connect_url =
      code === 'connection_required' && /https?:\S+\/console\/connect\/\S+/.exec(reason)?.[0];
    if (!connect_url) return { code, reason: inTermsOfTheFile(reason, item) };
    return {
      code,
      reason: `It needs your own account. Open ${connect_url} and then import again.`,
      connect_url,
    };
  }
}

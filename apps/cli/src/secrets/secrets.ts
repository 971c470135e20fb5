import { type Project, type Secret, SecretName } from '@berth/contracts';
import { fullName } from '../account/choose-project.ts';
import { openProject } from '../account/open-project.ts';
import { ApiError, type ProjectApi } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { localTime, note, printList, report, warn } from '../terminal/output.ts';
import { readValue } from './read-value.ts';

export interface SecretOptions extends ClientOptions {
  shared?: boolean;
}

/** The name is not repeated: what was put in its place may be a value. */
function checkName(name: string): void {
  const problem = SecretName.safeParse(name).error?.issues[0];
  if (problem) throw new CliError(`A secret's name ${problem.message}.`);
}

const explainRefusal =
  (api: ProjectApi) =>
  async (error: unknown): Promise<never> => {
    if (!(error instanceof ApiError) || error.code !== 'insufficient_scope') throw error;
    // A person lacks it by their role, and the platform's words say who can change that.
    if ((await api.send('GET /v1/me')).person) throw error;
    const remedy = `Run \`berth login\` as an owner or a developer, with BERTH_TOKEN unset, or use the console: ${api.url}/console/projects/${api.project.id}/secrets`;
    throw new ApiError({ ...error.problem, detail: `${error.message} ${remedy}` });
  };

function sealingOf({ hosts, header, parameter }: Secret): string {
  const places = [header && `header ${header}`, parameter && `parameter ${parameter}`].filter(Boolean);
  return hosts ? `${hosts.join(', ')} (${places.join(', ')})` : 'not sealed';
}

function sourceOf({ source, overrides_shared, available, projects }: Secret): string {
  if (overrides_shared) return 'project (overrides shared)';
  if (available === false) return 'shared (not with this project)';
  return projects ? `shared (with ${projects.length} of the projects)` : source;
}

/** A project's list shows the shared secrets too, so "there is none" alone would contradict it. */
const pointToShared =
  (api: ProjectApi, name: string) =>
  async (error: unknown): Promise<never> => {
    if (!(error instanceof ApiError) || error.code !== 'not_found') throw error;
    const secrets = await api.list('GET /v1/projects/:pid/secrets');
    if (!secrets.some((secret) => secret.name === name && secret.source === 'shared')) throw error;
    const remedy = 'The tenant shares one of that name, and --shared deletes it for every project.';
    throw new ApiError({ ...error.problem, detail: `${error.message} ${remedy}` });
  };

/** Shared secrets are the tenant's. A project's list has them too. */
const ownerPath = (shared = false) => (shared ? '/v1/tenants/:tid' : '/v1/projects/:pid');

export async function listSecrets(options: SecretOptions): Promise<void> {
  const api = await openProject(options);
  const secrets = await api.list(`GET ${ownerPath(options.shared)}/secrets`);
  printList(options, secrets, 'There are no secrets. `berth secrets set <NAME>` makes one.', {
    NAME: ({ name }) => name,
    SOURCE: sourceOf,
    'SEALED TO': sealingOf,
    UPDATED: ({ updated_at }) => localTime(updated_at),
    NOTE: (secret) => secret.note,
  });
}

export interface SetOptions extends SecretOptions {
  host?: string[];
  header?: string;
  parameter?: string;
  unsealed?: boolean;
  keepValue?: boolean;
  note?: string;
  onlyProject?: string[];
  allProjects?: boolean;
}

export async function setSecret(name: string, options: SetOptions): Promise<void> {
  checkName(name);
  const { shared } = options;
  if (!shared && (options.onlyProject ?? options.allProjects))
    throw new CliError('--only-project and --all-projects are for a shared secret. Add --shared.');
  const api = await openProject(options);
  const namesake = (await api.list(`GET ${ownerPath(shared)}/secrets`)).find(
    (secret) => secret.name === name,
  );
  const overrides = !shared && namesake?.source === 'shared';
  const { header, parameter, note: about } = options;
  const hosts = options.host ?? (options.unsealed ? null : undefined);
  const staysSealed = hosts === undefined && !overrides && namesake?.hosts;
  if ((header ?? parameter) !== undefined && !hosts && !staysSealed)
    throw new CliError('--header and --parameter need --host, which seals the secret.');
  // The API takes `hosts` for the whole sealing, and new hosts alone should not move the value.
  const place = (header ?? parameter) === undefined && hosts && !overrides ? namesake : options;
  const settings = {
    hosts,
    header: place?.header,
    parameter: place?.parameter,
    note: about,
    projects: options.allProjects ? null : options.onlyProject,
  };
  const value = options.keepValue ? undefined : await readValue(name);
  const secret = await api
    .send(`PUT ${ownerPath(shared)}/secrets/:name`, { name, body: { ...settings, value } })
    .catch(explainRefusal(api));

  const reach = secret.projects ? `${secret.projects.length} of the projects` : 'all projects';
  const owner = shared ? `${reach} of ${api.project.tenant.slug}` : fullName(api.project);
  const sealed = secret.hosts ? `, sealed to ${sealingOf(secret)}` : '';
  report(options, secret, `Set ${name} for ${owner}${sealed}. No redeploy is needed.`);
  if (overrides) note('It overrides the shared secret of that name. --shared changes that one.');
  if (!secret.hosts) warn('It is not sealed, so whoever can deploy can read it. --host seals it.');
}

export async function deleteSecret(name: string, options: SecretOptions): Promise<void> {
  checkName(name);
  const api = await openProject(options);
  await api
    .send(`DELETE ${ownerPath(options.shared)}/secrets/:name`, { name })
    .catch(pointToShared(api, name))
    .catch(explainRefusal(api));
  report(options, { name, deleted: true }, `Deleted ${name}.`);
}

export async function chooseForAgents(which: string | undefined, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const project: Project = which
    ? await api
        .send('PATCH /v1/projects/:pid', { body: { agents_sealed_only: which === 'sealed-only' } })
        .catch(explainRefusal(api))
    : api.project;
  const gets = project.agents_sealed_only ? 'only sealed secrets' : 'all secrets, and can read unsealed ones';
  report(options, project, `In ${fullName(project)}, code that an agent deployed gets ${gets}.`);
}

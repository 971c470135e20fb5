import { chooseProject, fullName, listed } from '../account/choose-project.ts';
import { credentials, fromEnvironment } from '../account/credentials.ts';
import { openTenant } from '../account/open-project.ts';
import { AccessibleProjects } from '../account/accessible-projects.ts';
import { readLogin, saveLogin } from '../account/saved-login.ts';
import { CliError } from '../errors.ts';
import type { JsonOption, TenantOptions, YesOption } from '../options.ts';
import { confirmLoss } from '../terminal/confirm.ts';
import { localTime, note, printList, report, warn } from '../terminal/output.ts';

export async function listProjects(options: JsonOption): Promise<void> {
  const accessible = await AccessibleProjects.load();
  const current = accessible.currentProject();
  printList(
    options,
    accessible.projects,
    'You reach no project. Ask the owner of a tenant for an invitation.',
    {
      PROJECT: (project) => fullName(project) + (project === current ? ' (current)' : ''),
      ID: ({ id }) => id,
      CREATED: ({ created_at }) => localTime(created_at),
    },
  );
}

export async function createProject(slug: string, options: TenantOptions): Promise<void> {
  const { api } = await openTenant(options);
  const project = await api.send('POST /v1/tenants/:tid/projects', { body: { slug } });
  report(
    options,
    project,
    `Created ${fullName(project)}. To work in it: berth projects use ${fullName(project)}`,
  );
  if (!options.json)
    note(
      `Its servers are not listed. To turn them on at the tenant's one URL, an owner runs: berth listing add --project ${fullName(project)}`,
    );
}

export async function saveProject(wanted: string, options: JsonOption): Promise<void> {
  const environment = fromEnvironment(process.env);
  if (environment.token)
    throw new CliError('BERTH_TOKEN is set, so the saved login is not in use. Set BERTH_PROJECT instead.');
  const project = (await AccessibleProjects.load()).project(wanted);
  await saveLogin({ ...credentials(process.env, readLogin), project: project.id });
  if (environment.project) warn('BERTH_PROJECT is set, and wins over this choice.');
  report(options, project, `Commands now act on ${fullName(project)}.`);
}

export async function deleteProject(wanted: string, options: JsonOption & YesOption): Promise<void> {
  const { api, projects, savedId } = await AccessibleProjects.load();
  // No tenant is preferred here: a slug that several have is refused, not guessed at.
  const names = projects.filter(({ slug }) => slug === wanted).map(fullName);
  if (names.length > 1) throw new CliError(`Several tenants have that project. Name one: ${listed(names)}.`);
  const project = chooseProject(projects, wanted);
  const loss = `This deletes ${fullName(project)} for good, with its tables and their rows, and its servers, volumes, functions, secrets, tokens, tasks and traces.`;
  await confirmLoss(project.slug, loss, options);
  await api.send('DELETE /v1/projects/:pid', { pid: project.id });
  if (project.id === savedId) note('It was your current project. Choose another with `berth projects use`.');
  report(options, { id: project.id, deleted: true }, `Deleted ${fullName(project)}.`);
}

import type { SetProjectRole } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import { chooseMember, describeRole } from '../members/members.ts';
import type { ClientOptions } from '../options.ts';
import { printList, report } from '../terminal/output.ts';
import { splitScopes } from '../tokens/tokens.ts';
import { isNamed } from './groups.ts';

export async function listRoles(options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const roles = await api.list('GET /v1/projects/:pid/roles');
  const empty = 'Nobody has a role in this project alone. `berth members` lists those who have one in all.';
  printList(options, roles, empty, { WHO: ({ name }) => name, KIND: ({ kind }) => kind, ROLE: describeRole });
}

export async function setRole(
  who: string,
  role: SetProjectRole['role'],
  options: ClientOptions & { scope?: string[] },
): Promise<void> {
  const api = await openProject(options);
  const group = (await api.list('GET /v1/tenants/:tid/groups')).find(({ name }) => isNamed(name, who));
  const { id } = group ?? chooseMember(await api.list('GET /v1/tenants/:tid/members'), who);
  const given = await api.send('PUT /v1/projects/:pid/roles/:id', {
    id,
    body: { role, scopes: splitScopes(options.scope ?? []) },
  });
  report(options, given, `${given.name} is now ${describeRole(given)} in ${api.project.slug}.`);
}

export async function deleteRole(who: string, options: ClientOptions): Promise<void> {
  const api = await openProject(options);
  const given = (await api.list('GET /v1/projects/:pid/roles')).find(
    ({ id, name }) => id === who || isNamed(name, who),
  );
  if (!given)
    throw new CliError(
      `"${who}" has no role in this project alone. \`berth roles\` lists them.`,
      'not_found',
    );
  await api.send('DELETE /v1/projects/:pid/roles/:id', { id: given.id });
  report(
    options,
    { id: given.id, deleted: true },
    `${given.name} is no longer ${given.role} in ${api.project.slug} alone.`,
  );
}

import type { Group } from '@berth/contracts';
import { openTenant } from '../account/open-project.ts';
import { CliError } from '../errors.ts';
import { chooseMember } from '../members/members.ts';
import type { TenantOptions } from '../options.ts';
import { printList, report } from '../terminal/output.ts';

export interface GroupOptions extends TenantOptions {
  add?: string[];
  remove?: string[];
  providerGroup?: string[];
}

export const isNamed = (name: string, wanted: string) => name.toLowerCase() === wanted.trim().toLowerCase();

const sizeOf = ({ people, provider_people }: Group) => new Set([...people, ...provider_people]).size;

export async function listGroups(options: TenantOptions): Promise<void> {
  const { api, tenant } = await openTenant(options);
  const groups = await api.list('GET /v1/tenants/:tid/groups');
  printList(options, groups, `${tenant.slug} has no groups. \`berth groups set\` makes one.`, {
    NAME: ({ name }) => name,
    PEOPLE: (group) => sizeOf(group),
    'AT THE PROVIDER': ({ provider_groups }) => provider_groups.join(', '),
  });
}

export async function setGroup(name: string, options: GroupOptions): Promise<void> {
  const { api } = await openTenant(options);
  const members = await api.list('GET /v1/tenants/:tid/members');
  const idsOf = (wanted: string[] = []) => wanted.map((each) => chooseMember(members, each).id);
  const [add, remove] = [idsOf(options.add), idsOf(options.remove)];
  const provider_groups = options.providerGroup?.filter(Boolean);
  const known = (await api.list('GET /v1/tenants/:tid/groups')).find((each) => isNamed(each.name, name));
  if (!known && remove.length > 0) throw new CliError(`There is no group "${name}".`, 'not_found');
  const group = await (known
    ? api.send('PATCH /v1/tenants/:tid/groups/:id', { id: known.id, body: { add, remove, provider_groups } })
    : api.send('POST /v1/tenants/:tid/groups', { body: { name, people: add, provider_groups } }));
  const stay = remove.some((id) => group.provider_people.includes(id))
    ? ' The provider keeps one of those in it.'
    : '';
  report(
    options,
    group,
    `${known ? 'Changed' : 'Created'} ${group.name}. People in it: ${sizeOf(group)}.${stay}`,
  );
}

export async function deleteGroup(name: string, options: TenantOptions): Promise<void> {
  const { api } = await openTenant(options);
  const group = (await api.list('GET /v1/tenants/:tid/groups')).find((each) => isNamed(each.name, name));
  if (!group) throw new CliError(`There is no group "${name}".`, 'not_found');
  await api.send('DELETE /v1/tenants/:tid/groups/:id', { id: group.id });
  report(options, { id: group.id, deleted: true }, `Deleted ${group.name}.`);
}

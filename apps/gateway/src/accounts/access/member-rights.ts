/** What members hold in a tenant: their role, the groups that they are in, and roles for single projects. */
import { type Role, scopesOfRole } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';
import { subject } from '../../core/access-changes.ts';
import { inAllProjects, type Rights } from '../../core/principal.ts';

export const INSTALLATION_PROVIDER = 'installation';

/** The subjects of the changes that may alter a person's rights, besides their tenant. */
export const subjectsOfPerson = (id: string) => [subject.person(id), subject.provider(INSTALLATION_PROVIDER)];

/** The identity provider that a tenant trusts: its own if it has one, and otherwise the installation's. */
export async function providerOf(client: Transaction, tenantId: string) {
  const found = await client.provider.findMany({ where: { id: { in: [tenantId, INSTALLATION_PROVIDER] } } });
  return found.find(({ id }) => id === tenantId) ?? found[0];
}

export const isFrom = (
  provider: { id: string; issuer: string } | undefined,
  identity: { providerId: string; issuer: string },
) => identity.providerId === provider?.id && identity.issuer === provider.issuer;

/** Keycloak sends paths. `support` means `/support`, and never `/other/support`, which is another group. */
export const isInGroup = (claimed: string[], wanted: string) =>
  claimed.includes(wanted) || claimed.includes(`/${wanted}`);

export const isClaimedBy = (claimed: string[], { providerGroups }: { providerGroups: string[] }) =>
  providerGroups.some((wanted) => isInGroup(claimed, wanted));

export interface MemberRights extends Rights {
  person: { id: string; email: string; name: string; operator: boolean };
  role: Role;
  /** The names of the groups that the provider puts them in. */
  claimed: string[];
}

const WITH_PERSON = {
  person: { select: { id: true, email: true, name: true, operator: true, identity: true } },
} as const;

function scopesByProject(inTenant: string[], roles: Prisma.ProjectRoleGetPayload<object>[]) {
  const projects = new Map<string, string[]>();
  for (const role of roles)
    projects.set(role.projectId, [
      ...new Set([...(projects.get(role.projectId) ?? inTenant), ...scopesOfRole(role)]),
    ]);
  return projects;
}

/** All members, unless `personId` is given. A member with several roles gets the scopes of all of them. */
export async function rightsOfMembers(
  client: Transaction,
  tenantId: string,
  personId?: string,
): Promise<MemberRights[]> {
  const members = await client.member.findMany({
    where: { tenantId, personId, removedAt: null },
    include: WITH_PERSON,
  });
  const groups = await client.group.findMany({
    where: { tenantId },
    include: { members: { where: { personId } } },
    orderBy: { name: 'asc' },
  });
  const allRoles = await client.projectRole.findMany({
    where: { project: { tenantId }, ...(personId && { OR: [{ personId }, { personId: null }] }) },
  });
  const roles = Map.groupBy(allRoles, ({ holderId }) => holderId);
  const listed = new Set(
    groups.flatMap(({ id, members: own }) => own.map((each) => `${id} ${each.personId}`)),
  );
  const provider = groups.length > 0 ? await providerOf(client, tenantId) : undefined;
  return members.map(({ person: { identity, ...person }, ...member }) => {
    const claimed =
      identity && isFrom(provider, identity)
        ? groups.filter((group) => isClaimedBy(identity.groups, group))
        : [];
    const own = groups.filter((group) => claimed.includes(group) || listed.has(`${group.id} ${person.id}`));
    const scopes = scopesOfRole(member);
    return {
      person,
      role: member.role,
      scopes,
      projects: scopesByProject(
        scopes,
        [person, ...own].flatMap(({ id }) => roles.get(id) ?? []),
      ),
      isGuest: member.role === 'guest',
      groups: own.map(({ name }) => name),
      claimed: claimed.map(({ name }) => name),
    };
  });
}

/** Undefined for someone who has no place in the tenant. An operator needs none, and holds `manage`. */
export async function rightsOfPerson(client: Transaction, tenantId: string, id: string) {
  const [member] = await rightsOfMembers(client, tenantId, id);
  if (member && !member.person.operator) return member;
  const person = member?.person ?? (await client.person.findFirst({ where: { id, operator: true } }));
  return person ? { ...inAllProjects(['manage']), groups: member?.groups ?? [], person } : undefined;
}

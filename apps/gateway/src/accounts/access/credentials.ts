import type { PrismaClient } from '@berth/db';
import { subject } from '../../core/access-changes.ts';
import { inAllProjects, type Principal, type TenantAccess } from '../../core/principal.ts';
import { presentPerson, WITH_IDENTITY } from './present-person.ts';
import { scopesInForce } from './token-scopes.ts';
import { rightsOfMembers, subjectsOfPerson } from './member-rights.ts';

/** Less than a minute: a credential in use is reloaded every minute, and `lastUsedAt` is written then. */
const LAST_USED_INTERVAL_MS = 30_000;

const TENANT = { select: { slug: true, suspendedAt: true } } as const;

export const shouldRecordUse = ({
  expiresAt,
  lastUsedAt,
}: {
  expiresAt: Date | null;
  lastUsedAt: Date | null;
}) =>
  (expiresAt?.getTime() ?? Infinity) > Date.now() &&
  (lastUsedAt?.getTime() ?? 0) < Date.now() - LAST_USED_INTERVAL_MS;

/**
 * Also checks the tokens that created this one, so a token created while its creator was being revoked is
 * invalid too.
 */
export async function loadToken(prisma: PrismaClient, hash: string): Promise<Principal | undefined> {
  const token = await prisma.token.findUnique({
    where: { hash, revokedAt: null },
    include: { server: { select: { id: true, slug: true } }, tenant: TENANT },
  });
  if (!token) return undefined;
  const { id, name, tenantId, tenant, projectId, server, expiresAt, lineage, personId } = token;
  if (lineage.length > 0) {
    const living = await prisma.token.count({ where: { id: { in: lineage }, revokedAt: null } });
    if (living < lineage.length) return undefined;
  }
  const scopes = await scopesInForce(prisma, token);
  if (!scopes) return undefined;
  if (shouldRecordUse(token))
    await prisma.token.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });

  const access = {
    ...inAllProjects(scopes),
    slug: tenant.slug,
    role: null,
    suspended: tenant.suspendedAt !== null,
  };
  return {
    kind: 'token',
    id,
    name,
    actor: `token:${id}`,
    isOperator: false,
    tenants: new Map([[tenantId, access]]),
    projectId,
    server,
    expiresAt,
    tokenAncestry: { lineage: [...lineage, id], personId },
    dependsOn: [
      subject.tenant(tenantId),
      ...[...lineage, id].map(subject.token),
      ...(projectId ? [subject.project(projectId)] : []),
      ...(server ? [subject.server(server.id)] : []),
      ...(personId ? subjectsOfPerson(personId) : []),
    ],
  };
}

export async function loadLogin(prisma: PrismaClient, hash: string): Promise<Principal | undefined> {
  const login = await prisma.login.findUnique({
    where: { hash },
    include: {
      person: {
        include: {
          ...WITH_IDENTITY,
          memberships: { where: { removedAt: null }, include: { tenant: TENANT } },
        },
      },
    },
  });
  if (!login) return undefined;
  const { id, person, expiresAt } = login;
  if (shouldRecordUse(login))
    await prisma.login.updateMany({ where: { id }, data: { lastUsedAt: new Date() } });

  const tenants = new Map<string, TenantAccess>();
  for (const { tenantId, tenant } of person.memberships)
    for (const rights of await rightsOfMembers(prisma, tenantId, person.id))
      tenants.set(tenantId, { ...rights, slug: tenant.slug, suspended: tenant.suspendedAt !== null });
  return {
    kind: 'person',
    id: person.id,
    name: person.email,
    actor: `person:${person.id}`,
    isOperator: person.operator,
    tenants,
    projectId: null,
    server: null,
    expiresAt,
    tokenAncestry: { lineage: [], personId: person.id },
    login: {
      id,
      kind: login.kind === 'cli' ? 'cli' : 'browser',
      person: presentPerson(person),
      homeTenantId: person.homeTenantId,
    },
    dependsOn: [
      subject.login(id),
      ...subjectsOfPerson(person.id),
      ...Array.from(tenants.keys(), subject.tenant),
    ],
  };
}

import { Changes } from '@berth/cluster';
import { notFound, type Page, type ProjectRole, type SetProjectRole } from '@berth/contracts';
import { type Prisma, PrismaClient } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { subject } from '../../core/access-changes.ts';
import { audit } from '../../core/audit-log.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { whole } from '../../core/pages.ts';
import type { Actor } from '../../core/principal.ts';
import { checkGivenScopes } from './members.service.ts';
import { lockAndRequireMember } from './tenant-access.ts';

const WITH_HOLDER = { person: { select: { email: true } }, group: { select: { name: true } } } as const;

const present = (row: Prisma.ProjectRoleGetPayload<{ include: typeof WITH_HOLDER }>): ProjectRole => ({
  id: row.holderId,
  kind: row.group ? 'group' : 'person',
  name: row.group?.name ?? row.person?.email ?? '',
  role: row.role,
  scopes: row.scopes,
});

const changeOf = (verb: string, { kind, id, ...details }: ProjectRole) =>
  ({ action: `role.${verb}`, target: `${kind}:${id}`, details }) as const;

@Injectable()
export class ProjectRoles {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly changes: Changes,
  ) {}

  async list({ id: projectId }: OwnedProject): Promise<Page<ProjectRole>> {
    const rows = await this.prisma.projectRole.findMany({ where: { projectId }, include: WITH_HOLDER });
    return whole(
      rows.map(present).sort((a, b) => a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name)),
    );
  }

  async set(
    by: Actor,
    project: OwnedProject,
    holderId: string,
    { role, scopes }: SetProjectRole,
  ): Promise<ProjectRole> {
    const { id: projectId, tenantId } = project;
    const granted = { role, scopes: checkGivenScopes(role, scopes) };
    const given = await this.prisma.$transaction(async (tx) => {
      await lockAndRequireMember(tx, by, tenantId, 'owner');
      const isGroup = (await tx.group.count({ where: { tenantId, id: holderId } })) > 0;
      if (
        !isGroup &&
        (await tx.member.count({ where: { tenantId, personId: holderId, removedAt: null } })) === 0
      )
        throw notFound('This tenant has no member or group with that id.');
      const row = await tx.projectRole.upsert({
        where: { projectId_holderId: { projectId, holderId } },
        create: {
          projectId,
          holderId,
          ...(isGroup ? { groupId: holderId } : { personId: holderId }),
          ...granted,
        },
        update: granted,
        include: WITH_HOLDER,
      });
      await audit(tx, by, project, changeOf('set', present(row)));
      return present(row);
    });
    await this.changes.announce(subject.tenant(tenantId));
    return given;
  }

  async delete(by: Actor, project: OwnedProject, holderId: string): Promise<void> {
    const where = { projectId_holderId: { projectId: project.id, holderId } };
    await this.prisma.$transaction(async (tx) => {
      await lockAndRequireMember(tx, by, project.tenantId, 'owner');
      const row = await tx.projectRole.findUnique({ where, include: WITH_HOLDER });
      if (!row) throw notFound('No member or group with that id has a role of its own in this project.');
      await tx.projectRole.delete({ where });
      await audit(tx, by, project, changeOf('delete', present(row)));
    });
    await this.changes.announce(subject.tenant(project.tenantId));
  }
}

import {
  formatBytes,
  invalid,
  notFound,
  type Sealing,
  type Secret,
  SecretName,
  type SetSharedSecret,
  type Settings,
  tooLarge,
} from '@berth/contracts';
import {
  isOfferedTo,
  PrismaClient,
  purposeOfSecret,
  Sealer,
  type StoredSecret,
  type Transaction,
} from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { audit, type ProjectOrTenant } from '../../core/audit-log.ts';
import { SETTINGS } from '../../core/dependencies.ts';
import type { Actor } from '../../core/principal.ts';
import { lockTenant } from '../../core/tenant-lock.ts';
import { Revisions } from '../projects/revisions.ts';
import { presentSecret, projectsGetting } from './secret-list.ts';
import { checkVariableLimits, varCountsOf } from './variable-limits.ts';

/** The error omits the name, which may be a secret given by mistake. */
function checkSecretName(name: string): void {
  const problem = SecretName.safeParse(name).error?.issues[0];
  if (problem) throw invalid(`A secret's name ${problem.message}.`);
}

export function sealingOf({ hosts, header, parameter }: Sealing) {
  if (hosts?.length === 0)
    throw invalid('hosts: is empty. Name a host, or leave it out for a secret that code may read.');
  if (!hosts && (header ?? parameter))
    throw invalid('header and parameter need `hosts`, which seals the secret.');
  return {
    hosts: [...new Set(hosts ?? [])],
    header: header ?? (hosts && !parameter ? 'authorization' : null),
    parameter: parameter ?? null,
  };
}

function sealingAfter(before: StoredSecret | null, { hosts, header, parameter }: Sealing) {
  const kept = hosts === undefined && before?.hosts.length ? before : undefined;
  // `header` and `parameter` together say where the value is sent, so giving either replaces both.
  const place = header === undefined && parameter === undefined ? kept : { header, parameter };
  return sealingOf({ hosts: hosts ?? kept?.hosts, header: place?.header, parameter: place?.parameter });
}

/** Widening requires the value. Otherwise someone who does not know a secret could have it sent to their own host. */
function isWider(before: StoredSecret, after: StoredSecret): boolean {
  if (before.isLimited && !after.isLimited) return true;
  if (before.hosts.length === 0) return false;
  const isMoved = after.header !== before.header || after.parameter !== before.parameter;
  return isMoved || after.hosts.length === 0 || after.hosts.some((host) => !before.hosts.includes(host));
}

/** Sets and deletes secrets. Only routes that need `secrets:write` lead here, and no tool does. */
@Injectable()
export class Secrets {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    private readonly sealer: Sealer,
    private readonly revisions: Revisions,
  ) {}

  /** Omitted fields keep their values, so that a new value alone never unseals a secret or shares it more widely. */
  async set(by: Actor, owner: ProjectOrTenant, name: string, request: SetSharedSecret): Promise<Secret> {
    const { limits } = this.settings;
    checkSecretName(name);
    if (Buffer.byteLength(request.value ?? '') > limits.variable_bytes)
      throw tooLarge(`value: is over the limit of ${formatBytes(limits.variable_bytes)} (variable_bytes).`);
    const key = { ownerId: owner.id ?? owner.tenantId, name };
    const given = request.value && (await this.sealer.seal(purposeOfSecret(key), request.value));

    const { row, changed } = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, owner.tenantId);
      const projects = await this.#projectsOf(tx, owner);
      const before = await tx.secret.findUnique({ where: { ownerId_name: key } });
      const sealing = sealingAfter(before, request);
      const value = given ?? before?.value;
      if (!value) throw invalid('value: is needed for a new secret.');
      const text = request.value ?? (await this.sealer.unseal(purposeOfSecret(key), value)) ?? '';
      if (sealing.header && /\p{Cc}/u.test(text))
        throw invalid('value: holds a line break or another control character, which no header can carry.');
      const named = (request.projects ?? []).map((label) => {
        const project = projects.find(({ id, slug }) => id === label || slug === label);
        if (project) return project.id;
        throw invalid(`projects: the tenant has no project "${label}".`);
      });
      const { isLimited, limitedTo } =
        request.projects === undefined && before
          ? before
          : { isLimited: Boolean(request.projects), limitedTo: named };
      const data = {
        ...sealing,
        value,
        note: (request.note === undefined ? before?.note : request.note) || null,
        isLimited,
        limitedTo,
        updatedAt: new Date(),
      };
      const after = await tx.secret.upsert({
        where: { ownerId_name: key },
        create: { ...key, ...data, tenantId: owner.tenantId, projectId: owner.id },
        update: data,
      });
      const gaining = projects.filter(
        ({ id }) => isOfferedTo(after, id) && !(before && isOfferedTo(before, id)),
      );
      if (before && !given && (gaining.length > 0 || isWider(before, after)))
        throw invalid(
          'value: is needed to let a secret go anywhere new. Without it, a secret can only be narrowed.',
          {
            errors: [{ field: 'value', message: 'is needed to let the secret go anywhere new' }],
          },
        );
      await checkVariableLimits(
        tx,
        await varCountsOf(tx, gaining),
        limits,
        'Delete a secret, or deploy with fewer vars.',
      );
      if (!before && (await tx.secret.count({ where: { ownerId: key.ownerId } })) > limits.shared_secrets)
        throw tooLarge(`A tenant may share ${limits.shared_secrets} secrets (shared_secrets). Delete one.`);
      await audit(tx, by, owner, {
        action: 'secret.set',
        target: `secret:${name}`,
        details: {
          ...sealing,
          ...(!given && { kept_value: true }),
          ...(after.isLimited && { projects: limitedTo }),
        },
      });
      return { row: after, changed: await this.#revise(tx, projects, [before, after]) };
    });
    await this.revisions.announce(changed);
    return { ...presentSecret(row), ...(!owner.id && { projects: projectsGetting(row) }) };
  }

  async delete(by: Actor, owner: ProjectOrTenant, name: string): Promise<void> {
    checkSecretName(name);
    const where = { ownerId_name: { ownerId: owner.id ?? owner.tenantId, name } };
    const changed = await this.prisma.$transaction(async (tx) => {
      await lockTenant(tx, owner.tenantId);
      const row = await tx.secret.findUnique({ where });
      if (!row) throw notFound(`There is no ${owner.id ? 'project' : 'shared'} secret ${name}.`);
      await tx.secret.delete({ where });
      await audit(tx, by, owner, { action: 'secret.delete', target: `secret:${name}` });
      return this.#revise(tx, await this.#projectsOf(tx, owner), [row]);
    });
    await this.revisions.announce(changed);
  }

  #projectsOf(tx: Transaction, { id, tenantId }: ProjectOrTenant) {
    return tx.project.findMany({ where: { id, tenantId }, select: { id: true, tenantId: true, slug: true } });
  }

  /** Raises the revision only of the projects that get the secret, or got it before the change. */
  #revise(tx: Transaction, projects: { id: string }[], rows: (StoredSecret | null)[]): Promise<string[]> {
    const ids = projects.map(({ id }) => id).filter((id) => rows.some((row) => row && isOfferedTo(row, id)));
    return this.revisions.raise(tx, ids);
  }
}

import { createHmac } from 'node:crypto';
import type { CodeRef, HeldSecret, Page, Secret, WorkerLink } from '@berth/contracts';
import {
  deliveredTo,
  isOfferedTo,
  PrismaClient,
  purposeOfSecret,
  Sealer,
  projectAndTenantSecrets,
  type StoredSecret,
} from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { KEYS, type Keys, WORKER } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { whole } from '../../core/pages.ts';
import { isAgent, type Principal } from '../../core/principal.ts';

const WITHHELD = {
  available: false,
  reason:
    'This project gives code that an agent deployed only sealed secrets. Ask a person to seal this one.',
};

/** Lists secrets, never with their values. */
@Injectable()
export class SecretList {
  constructor(
    private readonly prisma: PrismaClient,
    @Inject(KEYS) private readonly keys: Keys,
    @Inject(WORKER) private readonly worker: WorkerLink,
    private readonly sealer: Sealer,
  ) {}

  /** A shared secret that the project overrides is listed as overridden. */
  async ofProject(reader: Principal, project: OwnedProject): Promise<Page<Secret>> {
    const rows = await projectAndTenantSecrets(this.prisma, project);
    const getsSealedOnly = project.agentsSealedOnly && !reader.login && isAgent(reader, project);
    const byName = Map.groupBy(rows, ({ name }) => name);
    const entries = Array.from(byName.values(), async (alike): Promise<Secret> => {
      const row = alike.find(({ projectId }) => projectId) ?? (alike[0] as StoredSecret);
      const withheld = getsSealedOnly && row.hosts.length === 0 ? WITHHELD : undefined;
      if (row.projectId)
        return { ...(await this.#present(reader, row)), overrides_shared: alike.length > 1, ...withheld };
      if (isOfferedTo(row, project.id))
        return { ...(await this.#present(reader, row)), available: true, ...withheld };
      return {
        ...presentSecret(row),
        available: false,
        reason: 'Its owner has limited it to other projects.',
      };
    });
    return whole(await Promise.all(entries));
  }

  async ofTenant(reader: Principal, tenantId: string): Promise<Page<Secret>> {
    const rows = await this.prisma.secret.findMany({
      where: { ownerId: tenantId },
      orderBy: { name: 'asc' },
    });
    const entries = rows.map(async (row) => ({
      ...(await this.#present(reader, row)),
      projects: projectsGetting(row),
    }));
    return whole(await Promise.all(entries));
  }

  async heldBy(project: OwnedProject, code: CodeRef): Promise<Page<HeldSecret>> {
    const [names, rows] = await Promise.all([
      this.worker.heldSecrets(code),
      projectAndTenantSecrets(this.prisma, project),
    ]);
    const sources = new Map(deliveredTo(project, rows).map((row) => [row.name, presentSecret(row).source]));
    const shared = new Set(rows.filter(({ projectId }) => !projectId).map(({ name }) => name));
    return whole(
      names.toSorted().map((name) => {
        const source = sources.get(name) ?? 'residue';
        return { name, source, overrides_shared: source === 'project' && shared.has(name) };
      }),
    );
  }

  /** A token gets no digest: if it could also set secrets, it could compare digests to test guesses. */
  async #present({ login }: Principal, row: StoredSecret): Promise<Secret> {
    const value = login && (await this.sealer.unseal(purposeOfSecret(row), row.value));
    const digest =
      value &&
      createHmac('sha256', this.keys.signingKey).update(`digest ${row.tenantId} ${value}`).digest('hex');
    return { ...presentSecret(row), ...(digest && { digest: digest.slice(0, 12) }) };
  }
}

/** Null means all of the tenant's projects. */
export const projectsGetting = ({ isLimited, limitedTo }: StoredSecret) => (isLimited ? limitedTo : null);

export function presentSecret(row: StoredSecret): Secret {
  const { name, updatedAt, projectId, note, hosts, header, parameter } = row;
  return {
    name,
    updated_at: updatedAt.toISOString(),
    source: projectId ? 'project' : 'shared',
    ...((note !== null || !projectId) && { note }),
    ...(hosts.length > 0 && { hosts, header: header ?? undefined, parameter: parameter ?? undefined }),
  };
}

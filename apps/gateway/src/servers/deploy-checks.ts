import { BerthError, holdsScope, type ServerLimits, type Settings } from '@berth/contracts';
import { deliveredTo, type Prisma, type PrismaClient, secretsAround } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type Principal, scopesIn } from '../access/principal.ts';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { checkHoldsNoKey, checkVars } from '../secrets/var-checks.ts';
import { checkRoom } from '../secrets/variable-room.ts';

interface Deploy {
  slug?: string;
  vars: Record<string, string>;
  limits?: ServerLimits;
  remote?: { url: string };
  openapi?: { base_url?: string };
}

const invalid = (detail: string) => new BerthError('invalid_request', detail);

/** An agent's token is also good by REST, so the door tells nothing. What it never holds is `secrets:write`. */
export const isAgent = (by: Principal, { tenantId }: OwnedProject) =>
  !holdsScope(scopesIn(by, tenantId), 'secrets:write');

/** What servers and functions must both pass. */
@Injectable()
export class DeployChecks {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
  ) {}

  /** Before anything is built. */
  async check(
    project: OwnedProject,
    { slug, vars, limits: own = {}, remote, openapi }: Deploy,
  ): Promise<void> {
    const { limits } = this.settings;
    if (slug === 'secrets') throw invalid('slug: "secrets" is reserved. Pick another.');
    for (const name of ['cpu_ms', 'task_wall_ms'] as const) {
      const ceiling = limits[`${name}_ceiling`];
      if ((own[name] ?? 0) > ceiling)
        throw invalid(`limits.${name}: is above the ceiling of ${ceiling}. Ask for that or less.`);
    }
    await this.checkRoom(this.prisma, project, vars);
    await checkVars(vars, limits);
    await checkHoldsNoKey('remote.url', remote?.url);
    await checkHoldsNoKey('openapi.base_url', openapi?.base_url);
  }

  /** Again under the tenant's lock, since a secret may have been added meanwhile. */
  checkRoom(client: Prisma.TransactionClient, project: OwnedProject, vars: Deploy['vars']): Promise<void> {
    const crowd = { project, vars: Object.keys(vars).length };
    return checkRoom(
      client,
      [crowd],
      this.settings.limits,
      'Deploy with fewer vars, or have a person delete secrets.',
    );
  }

  async warnings(by: Principal, project: OwnedProject, vars: Deploy['vars']): Promise<string[]> {
    const secrets = deliveredTo(project, await secretsAround(this.prisma, project));
    const isWithheld = project.agentsSealedOnly && isAgent(by, project);
    const withheld = secrets.filter(({ hosts }) => isWithheld && hosts.length === 0).map(({ name }) => name);
    return [
      ...secrets
        .filter(({ name }) => Object.hasOwn(vars, name) && !withheld.includes(name))
        .map(({ name }) => `vars.${name} is not used: the secret of that name takes its place.`),
      ...(withheld.length > 0
        ? [
            `This project gives code that an agent deployed only sealed secrets, so it does not get ${withheld.join(', ')}. A person can seal them.`,
          ]
        : []),
    ];
  }
}

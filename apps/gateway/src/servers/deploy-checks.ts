import { invalid, type ServerLimits, type Settings } from '@berth/contracts';
import { deliveredTo, type PrismaClient, secretsAround, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { checkHoldsNoKey, checkVars } from '../accounts/secrets/var-checks.ts';
import { checkVariableLimits } from '../accounts/secrets/variable-limits.ts';
import { PRISMA, SETTINGS } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { isAgent, type Principal } from '../core/principal.ts';

interface Deploy {
  slug?: string;
  vars: Record<string, string>;
  limits?: ServerLimits;
  remote?: { url: string };
  openapi?: { base_url?: string };
}

/** What servers and functions must both pass. */
@Injectable()
export class DeployChecks {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(PRISMA) private readonly prisma: PrismaClient,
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
    await this.checkVariableLimits(this.prisma, project, vars);
    await checkVars(vars, limits);
    await checkHoldsNoKey('remote.url', remote?.url);
    await checkHoldsNoKey('openapi.base_url', openapi?.base_url);
  }

  /** Again under the tenant's lock, since a secret may have been added meanwhile. */
  checkVariableLimits(client: Transaction, project: OwnedProject, vars: Deploy['vars']): Promise<void> {
    const crowd = { project, vars: Object.keys(vars).length };
    return checkVariableLimits(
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

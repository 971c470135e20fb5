import {
  cpuLimitsOf,
  invalid,
  type ServerLimits,
  type ServerSettings,
  type Settings,
  type Upload,
} from '@berth/contracts';
import { deliveredSecrets, PrismaClient, type Transaction } from '@berth/db';
import { Inject, Injectable } from '@nestjs/common';
import { checkArguments, checkHoldsNoKey, checkVars } from '../accounts/secrets/var-checks.ts';
import { checkVariableLimits } from '../accounts/secrets/variable-limits.ts';
import { SETTINGS } from '../core/dependencies.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { isAgent, type Principal } from '../core/principal.ts';
import { unfilledWarnings } from './unfilled-variables.ts';

interface Deploy extends Pick<ServerSettings, 'runtime' | 'package' | 'command' | 'args' | 'config_files'> {
  slug?: string;
  vars: Record<string, string>;
  limits?: ServerLimits;
}

/** The deploy checks that servers and functions share. */
@Injectable()
export class DeployChecks {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
  ) {}

  /** Before anything is built. */
  async check(project: OwnedProject, deploy: Deploy): Promise<void> {
    const { slug, vars, limits: own = {} } = deploy;
    const { limits } = this.settings;
    if (slug === 'secrets') throw invalid('slug: "secrets" is reserved. Pick another.');
    for (const name of ['cpu_ms', 'task_wall_ms'] as const) {
      const ceiling =
        name === 'cpu_ms' ? cpuLimitsOf(deploy.runtime, limits).ceiling : limits.task_wall_ms_ceiling;
      if ((own[name] ?? 0) > ceiling)
        throw invalid(`limits.${name}: is above the ceiling of ${ceiling}. Ask for that or less.`);
    }
    await this.checkVariableLimits(this.prisma, project, vars);
    await checkVars(vars, limits);
    await checkArguments('command', deploy.command);
    await checkArguments('args', deploy.args);
    for (const [path, content] of Object.entries(deploy.config_files ?? {}))
      if (typeof content === 'string') await checkHoldsNoKey(`config_files.${path}`, content);
  }

  /** Run again under the tenant's lock, because a secret may have been added during the build. */
  checkVariableLimits(client: Transaction, project: OwnedProject, vars: Deploy['vars']): Promise<void> {
    const varCount = { project, vars: Object.keys(vars).length };
    return checkVariableLimits(
      client,
      [varCount],
      this.settings.limits,
      'Deploy with fewer vars, or have a person delete secrets.',
    );
  }

  async warnings(
    by: Principal,
    project: OwnedProject,
    {
      vars,
      files = {},
      env,
      package: source,
      runtime,
    }: Deploy & Pick<ServerSettings, 'env'> & Partial<Upload>,
  ): Promise<string[]> {
    const secrets = await deliveredSecrets(this.prisma, project);
    if (source) {
      const named = Object.values(env ?? {}).flatMap((each) => ('secret' in each ? each.secret : []));
      return secrets
        .filter(({ name, hosts }) => named.includes(name) && hosts.length === 0)
        .map(
          ({ name }) =>
            `${name} is not sealed, so the package can read it, and could show it to a caller. If it is a key for an HTTPS API, seal it: berth secrets set ${name} --host <host>`,
        );
    }
    const filled = [...Object.keys(vars), ...(env ? Object.keys(env) : secrets.map(({ name }) => name))];
    // A process has variables that its runtime sets.
    const unfilled = runtime === 'process' ? [] : unfilledWarnings(files, filled);
    if (env) return unfilled;
    const isWithheld = project.agentsSealedOnly && isAgent(by, project);
    const withheld = secrets.filter(({ hosts }) => isWithheld && hosts.length === 0).map(({ name }) => name);
    return [
      ...unfilled,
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

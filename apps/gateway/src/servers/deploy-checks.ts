import {
  BerthError,
  formatBytes,
  holdsScope,
  isReservedName,
  type Limits,
  providerOfKey,
  type ServerLimits,
  type Settings,
  VARIABLE_NAME,
} from '@berth/contracts';
import { deliveredTo, type Prisma, type PrismaClient, secretsAround } from '@berth/db';
import { Injectable } from '@nestjs/common';
import { type Principal, scopesIn } from '../access/principal.ts';
import { Given } from '../dependencies.ts';
import type { OwnedProject } from '../projects/projects.service.ts';
import { checkRoom } from '../secrets/variable-room.ts';

interface Deploy {
  slug?: string;
  vars: Record<string, string>;
  limits?: ServerLimits;
}

const invalid = (detail: string) => new BerthError('invalid_request', detail);

/** An agent's token is also good by REST, so the door tells nothing. What it never holds is `secrets:write`. */
export const isAgent = (by: Principal, { tenantId }: OwnedProject) =>
  !holdsScope(scopesIn(by, tenantId), 'secrets:write');

/** Errors name a variable, and never repeat its value. */
function checkVar(name: string, value: string, limits: Limits): void {
  if (!VARIABLE_NAME.test(name)) {
    // What was taken for a name is often a whole `NAME=value`, or a value.
    const start = providerOfKey(name) ? name.slice(0, 3) : /^[\w .-]{0,40}/.exec(name)?.[0];
    throw invalid(
      `vars: the name that starts "${start}" must be up to 128 letters, digits and underscores, with no digit first.`,
    );
  }
  if (isReservedName(name))
    throw invalid(`vars.${name}: is reserved, as are all names that start with BERTH_. Rename it.`);
  if (Buffer.byteLength(value) > limits.variable_bytes)
    throw new BerthError(
      'too_large',
      `vars.${name}: is over the limit of ${formatBytes(limits.variable_bytes)} (variable_bytes).`,
    );
  const provider = providerOfKey(value);
  if (provider) {
    throw invalid(
      `vars.${name}: looks like a key for ${provider}, and vars are not kept secret. Deploy without it, and have a person set it as a secret; code reads that as env.${name} too.`,
    );
  }
}

/** What servers and functions must both pass. */
@Injectable()
export class DeployChecks {
  constructor(
    @Given('settings') private readonly settings: Settings,
    @Given('prisma') private readonly prisma: PrismaClient,
  ) {}

  /** Before anything is built. */
  async check(project: OwnedProject, { slug, vars, limits: own = {} }: Deploy): Promise<void> {
    const { limits } = this.settings;
    if (slug === 'secrets') throw invalid('slug: "secrets" is reserved. Pick another.');
    for (const name of ['cpu_ms', 'task_wall_ms'] as const) {
      const ceiling = limits[`${name}_ceiling`];
      if ((own[name] ?? 0) > ceiling)
        throw invalid(`limits.${name}: is above the ceiling of ${ceiling}. Ask for that or less.`);
    }
    await this.checkRoom(this.prisma, project, vars);
    for (const [name, value] of Object.entries(vars)) checkVar(name, value, limits);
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

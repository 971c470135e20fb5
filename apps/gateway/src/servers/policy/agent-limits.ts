/** An agent must not loosen the rules that it works under, nor find a way round them. */
import { forbidden, type Policy } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { serverFilteredBy } from './filter-functions.ts';
import { loosenedPart } from './loosening.ts';

/** Also refuses REST calls with a token that has been used at the management server, or that such a token created. */
async function refuseAgent(
  client: Transaction,
  { origin, tokenAncestry }: Actor,
  why: string,
): Promise<void> {
  if (origin.door === 'mcp') throw forbidden(`${why} An agent cannot do that. Ask a person.`);
  if ((await client.token.count({ where: { id: { in: tokenAncestry.lineage }, heldByAgent: true } })) > 0)
    throw forbidden(
      `${why} This token cannot, because an agent has used it at the management server. Sign in, or use another.`,
    );
}

export async function checkMayReplace(
  client: Transaction,
  by: Actor,
  before: Policy,
  after: Policy,
): Promise<void> {
  const part = loosenedPart(before, after);
  if (part) await refuseAgent(client, by, `${part}: this change could loosen the policy.`);
}

/** Deleting a server and deploying its slug again would remove its policy. */
export async function checkMayDelete(
  client: Transaction,
  by: Actor,
  server: { slug: string; policy: unknown },
): Promise<void> {
  if (loosenedPart(server.policy as Policy, {}))
    await refuseAgent(client, by, `Deleting "${server.slug}" would delete its policy.`);
}

export async function checkMayChangeFunction(
  client: Transaction,
  by: Actor,
  project: OwnedProject,
  slug: string,
): Promise<void> {
  const server = await serverFilteredBy(client, project, slug);
  if (server) await refuseAgent(client, by, `This would change a filter of "${server}".`);
}

import type { Audience, Policy } from '@berth/contracts';
import type { Prisma, Transaction } from '@berth/db';

/**
 * Each list of groups, people or tokens in a policy, with its field path. They are not copies, so changing
 * one changes the policy.
 */
export function audiencesIn({ allow, tools = {}, rules = [] }: Policy): [field: string, Audience][] {
  const places: [string, Audience | undefined][] = [
    ['allow', allow],
    ...Object.entries(tools).map(([name, tool]): [string, Audience | undefined] => [
      `tools.${name}.allow`,
      tool.allow,
    ]),
    ...rules.map(({ approvers }, index): [string, Audience | undefined] => [
      `rules[${index}].approvers`,
      approvers,
    ]),
  ];
  return places.filter((place): place is [string, Audience] => place[1] !== undefined);
}

export async function serversWithPolicies(tx: Transaction, tenantId: string) {
  const servers = await tx.server.findMany({
    where: { project: { tenantId }, NOT: { policy: { equals: {} } } },
    select: { id: true, slug: true, policy: true, updatedAt: true, project: { select: { slug: true } } },
  });
  return servers.map((server) => ({ ...server, policy: server.policy as Policy }));
}

/** A list that becomes empty is kept, and then matches nobody. */
export async function removeFromPolicies(tx: Transaction, tenantId: string, personId: string): Promise<void> {
  for (const { id, policy, updatedAt } of await serversWithPolicies(tx, tenantId)) {
    const naming = audiencesIn(policy).filter(([, { people }]) => people?.includes(personId));
    for (const [, audience] of naming) audience.people = audience.people?.filter((each) => each !== personId);
    if (naming.length > 0)
      await tx.server.update({
        where: { id },
        data: { policy: policy as Prisma.InputJsonObject, updatedAt },
      });
  }
}

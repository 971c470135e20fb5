import { type Limits, tooLarge } from '@berth/contracts';
import { deliveredTo, type Transaction } from '@berth/db';

export interface ProjectVarCount {
  project: { id: string; tenantId: string; slug: string };
  vars: number;
}

/** Throws if vars and secrets together would be more than code may have. The projects are of one tenant. */
export async function checkVariableLimits(
  client: Transaction,
  varCounts: ProjectVarCount[],
  { variables }: Limits,
  remedy: string,
): Promise<void> {
  const secrets = await client.secret.findMany({
    where: { ownerId: { in: varCounts.flatMap(({ project }) => [project.id, project.tenantId]) } },
    select: { ownerId: true, name: true, isLimited: true, limitedTo: true },
  });
  for (const { project, vars } of varCounts) {
    const delivered = deliveredTo(project, secrets);
    if (vars + delivered.length <= variables) continue;
    const own = delivered.filter(({ ownerId }) => ownerId === project.id).length;
    throw tooLarge(
      `Code in "${project.slug}" would have ${vars} vars, ${own} project secrets and ${delivered.length - own} shared secrets; the limit is ${variables} together (variables). ${remedy}`,
    );
  }
}

/** For each project, the largest number of vars among its functions and live servers. */
export async function varCountsOf(
  client: Transaction,
  projects: ProjectVarCount['project'][],
): Promise<ProjectVarCount[]> {
  const ids = projects.map(({ id }) => id);
  // PostgreSQL refuses some escapes that JSON allows. Only the keys are wanted here.
  const rows = await client.$queryRaw<{ id: string; vars: number }[]>`
    SELECT id, max((SELECT count(*) FROM json_object_keys(regexp_replace(vars, '\\\\u[0-9a-f]{4}', '\\\\u0020', 'g')::json)))::int AS vars
    FROM (
      SELECT project_id AS id, vars FROM functions WHERE project_id = ANY (${ids}) UNION ALL
      SELECT project_id, vars FROM servers JOIN versions ON versions.id = live_version_id WHERE project_id = ANY (${ids})
    ) deployed GROUP BY id`;
  const most = new Map(rows.map(({ id, vars }) => [id, vars]));
  return projects.map((project) => ({ project, vars: most.get(project.id) ?? 0 }));
}

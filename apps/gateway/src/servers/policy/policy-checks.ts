import { type Audience, invalid, type Policy, type Rule } from '@berth/contracts';
import type { Transaction } from '@berth/db';
import { holdsExactNumbers } from '@berth/exact-json';
import { requireMembers } from '../../accounts/members/groups.service.ts';
import { audiencesIn } from '../../core/audiences.ts';
import { invalidField } from '../../core/errors.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import { asCel, Budget, WORK } from './cel.ts';
import { ConditionError, conditionOf } from './condition.ts';
import { callerFacts } from './rule-set.ts';
import { hintsOf } from './tool-policy.ts';

const LONGEST_POLICY = 512 * 1024;
const WAIT_TOOLS = /^(berth_)?wait_for_task$/;
const HINTS = ['title', ...Object.keys(hintsOf(undefined))];
const SAMPLE = {
  args: asCel({}),
  tool: asCel({ name: 'tool', annotations: { title: '', ...hintsOf(undefined) }, labels: [] }),
  caller: callerFacts({ id: 'id', kind: 'person', name: 'name', scopes: [] }),
  seen: asCel([]),
};

/** Ids that cannot be checked: the operator's token, and callers from a server's own identity provider. */
const isUnlisted = (id: string) => id === 'operator' || /^external-.+ \S+$/.test(id);

function checkCondition(field: string, when: string): void {
  let answer: boolean | Error;
  try {
    answer = conditionOf(when).test(SAMPLE, new Budget(WORK.light));
  } catch (error) {
    throw error instanceof ConditionError ? invalidField(field, `${error.message}.`) : error;
  }
  // Other errors may be caused by the sample values, so they are ignored.
  if (answer instanceof Error && /no matching overload|true or false|expected bool/.test(answer.message))
    throw invalidField(field, `line 1, column 1: ${answer.message}.`);
  const [, hint = ''] = /tool\.annotations\.(\w+)/.exec(when) ?? [];
  const meant = HINTS.find(
    (each) => each !== hint && hint !== '' && each.toLowerCase().startsWith(hint.toLowerCase()),
  );
  if (meant) throw invalidField(field, `MCP has no annotation \`${hint}\`. Write \`${meant}\`.`);
}

function checkRule({ when, approvers }: Rule, index: number): void {
  if (when?.trim()) checkCondition(`rules[${index}].when`, when);
  const { groups, people, caller } = approvers ?? {};
  if ((groups ?? people) && !groups?.length && !people?.length && !caller)
    throw invalidField(
      `rules[${index}].approvers`,
      "names nobody. Name a group or a person, or leave it out for the project's developers.",
    );
}

function checkTools({ tools = {} }: Policy): void {
  const owners = new Map<string, string>();
  for (const [own, { name, fixed }] of Object.entries(tools)) {
    if (holdsExactNumbers(fixed) || /[[:,]-?\d{16,}[,\]}]/.test(JSON.stringify(fixed ?? {})))
      throw invalidField(
        `tools.${own}.fixed`,
        'has a number with more digits than can be kept. Write it as a string.',
      );
    if (name === undefined) continue;
    if (WAIT_TOOLS.test(name)) throw invalidField(`tools.${own}.name`, `Berth keeps "${name}" for itself.`);
    if (owners.has(name))
      throw invalidField(`tools.${own}.name`, `"${owners.get(name)}" is given that name too.`);
    owners.set(name, own);
  }
}

/** A typo would lock people out silently. Only new ids are checked, because earlier ones may have been removed since. */
async function checkAudience(
  tx: Transaction,
  project: OwnedProject,
  field: string,
  audience: Audience,
  before: Set<string>,
) {
  const { id: projectId, tenantId } = project;
  const added = (list: 'people' | 'tokens') => audience[list]?.filter((id) => !before.has(id)) ?? [];
  const people = added('people').filter((id) => !isUnlisted(id));
  if (people.length > 0) await requireMembers(tx, tenantId, `${field}.people`, people);
  const ids = [...new Set(added('tokens'))];
  const where = { tenantId, id: { in: ids }, revokedAt: null, OR: [{ projectId }, { projectId: null }] };
  // The id is not repeated, since it may be the token itself.
  if (ids.length > 0 && (await tx.token.count({ where })) < ids.length)
    throw invalidField(`${field}.tokens`, "takes the ids of this project's tokens, and one is not.");
}

async function checkFilters(tx: Transaction, { id: projectId }: OwnedProject, { filters = [] }: Policy) {
  for (const [index, { function: slug }] of filters.entries())
    if ((await tx.hostedFunction.count({ where: { projectId, slug } })) === 0)
      throw invalidField(
        `filters[${index}].function`,
        `this project has no function "${slug}". Deploy it first.`,
      );
}

/** Resolves to the policy as it is stored, with groups' names in their own case. */
export async function checkedPolicy(
  tx: Transaction,
  project: OwnedProject,
  given: Policy,
  before: Policy,
): Promise<Policy> {
  const text = JSON.stringify(given);
  if (text.length > LONGEST_POLICY) throw invalid('A policy may take at most 512 KB.');
  if (/(?<!\\)(\\\\)*\\u(0000|d[89a-f])/.test(text))
    throw invalid('A policy cannot hold a NUL character, or half of a surrogate pair.');
  checkTools(given);
  given.rules?.forEach(checkRule);
  const policy = JSON.parse(text) as Policy;
  const groups = await tx.group.findMany({ where: { tenantId: project.tenantId }, select: { name: true } });
  const names = new Map(groups.map(({ name }) => [name.toLowerCase(), name]));
  const named = new Set(
    audiencesIn(before).flatMap(([, { people = [], tokens = [] }]) => [...people, ...tokens]),
  );
  for (const [field, audience] of audiencesIn(policy)) {
    await checkAudience(tx, project, field, audience, named);
    audience.groups &&= audience.groups.map((each) => {
      const name = names.get(each.toLowerCase());
      if (name) return name;
      throw invalidField(
        `${field}.groups`,
        `there is no group "${each}". An owner creates one, also for a group of the provider's.`,
      );
    });
  }
  await checkFilters(tx, project, policy);
  return policy;
}

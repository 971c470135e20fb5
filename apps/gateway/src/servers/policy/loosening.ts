import { isDeepStrictEqual } from 'node:util';
import type { Audience, Policy, Rule, ToolSettings } from '@berth/contracts';

function widens(before: Audience | undefined, after: Audience | undefined): boolean {
  if (!before) return false;
  const lists = ['groups', 'people', 'tokens'] as const;
  return !after || lists.some((list) => after[list]?.some((each) => !before[list]?.includes(each)));
}

/** With `readsLabels`, a new label can change which rule matches, either way. */
function loosensTool(before: ToolSettings, after: ToolSettings, readsLabels: boolean): boolean {
  const [had, has] = [before.labels ?? [], after.labels ?? []];
  return (
    (before.hidden === true && !after.hidden) ||
    widens(before.allow, after.allow) ||
    // A composed server's policy may know the tool by this name.
    (before.name !== undefined && before.name !== after.name) ||
    Object.entries(before.fixed ?? {}).some(
      ([name, value]) => !isDeepStrictEqual(value, after.fixed?.[name]),
    ) ||
    had.some((label) => !has.includes(label)) ||
    (readsLabels && has.some((label) => !had.includes(label)))
  );
}

/** Every rule must stay, in order. A new rule must deny, or precede only rules that allow. */
function loosensRules(before: Rule[], after: Rule[]): boolean {
  const left = [...before];
  for (const rule of after) {
    if (isDeepStrictEqual(rule, left[0])) left.shift();
    else if (rule.then !== 'deny' && left.some(({ then }) => then !== 'allow')) return true;
  }
  return left.length > 0;
}

/** Names the first part of the change that could allow a call which was refused. It errs towards naming one. */
export function loosenedPart(before: Policy, after: Policy): string | undefined {
  if (widens(before.allow, after.allow)) return 'allow';
  if (before.direct === false && after.direct !== false) return 'direct';
  const { rules = [], filters = [] } = before;
  const [had, has] = [before, after].map(({ tools = {} }) => new Map(Object.entries(tools)));
  const readsLabels = rules.some(({ when }) => when !== undefined && /labels|seen/.test(when));
  const tool = [...(had?.keys() ?? []), ...(has?.keys() ?? [])].find((name) =>
    loosensTool(had?.get(name) ?? {}, has?.get(name) ?? {}, readsLabels),
  );
  if (tool !== undefined) return `tools.${tool}`;
  if (loosensRules(rules, after.rules ?? [])) return 'rules';
  return isDeepStrictEqual(filters, (after.filters ?? []).slice(0, filters.length)) ? undefined : 'filters';
}

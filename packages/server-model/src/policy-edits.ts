import type { Policy, ToolSettings } from '@berth/contracts';
import { sortedJson } from '@berth/exact-json';

/** A policy as someone read it, and as they want it. */
export interface PolicyEdit {
  from: Policy;
  to: Policy;
}

/** The database does not keep the order of keys. */
export const isSame = (a: unknown, b: unknown) => a === b || sortedJson(a) === sortedJson(b);

/** A tool may be named `constructor`. */
export const settingsOf = ({ tools = {} }: Policy, tool: string): ToolSettings =>
  (Object.hasOwn(tools, tool) ? tools[tool] : undefined) ?? {};

const isUnset = (settings: ToolSettings) => Object.values(settings).every((value) => value === undefined);

/** Without the parts that say nothing, so that policies which mean the same are the same. */
export function tidy({ allow, direct, tools = {}, rules = [], filters = [] }: Policy): Policy {
  const named = Object.entries(tools).filter(([, settings]) => !isUnset(settings));
  return {
    ...(allow && { allow }),
    ...(direct === false && { direct }),
    ...(named.length > 0 && { tools: Object.fromEntries(named) }),
    ...(rules.length > 0 && { rules }),
    ...(filters.length > 0 && { filters }),
  };
}

/** Replaces the settings of these tools. */
export const withTools = (policy: Policy, tools: [name: string, ToolSettings][]): Policy =>
  tidy({ ...policy, tools: { ...policy.tools, ...Object.fromEntries(tools) } });

/**
 * Makes an edit on a policy that may have changed since it was read. Each tool is a part, and so is each other key.
 * Where both changed a part, the edit wins, and `conflicts` names it.
 */
export function applyEdit(edit: PolicyEdit, stored: Policy): { policy: Policy; conflicts: string[] } {
  const [from, to, now] = [tidy(edit.from), tidy(edit.to), tidy(stored)];
  const conflicts: string[] = [];
  function merged<Part>(name: string, partOf: (policy: Policy) => Part): Part {
    const [read, wanted, current] = [partOf(from), partOf(to), partOf(now)];
    if (isSame(read, wanted)) return current;
    if (!isSame(read, current) && !isSame(wanted, current)) conflicts.push(name);
    return wanted;
  }
  const names = Object.keys({ ...from.tools, ...now.tools, ...to.tools });
  const policy = tidy({
    allow: merged('allow', ({ allow }) => allow),
    direct: merged('direct', ({ direct }) => direct),
    tools: Object.fromEntries(
      names.map((name) => [name, merged(`tools.${name}`, (each) => settingsOf(each, name))]),
    ),
    rules: merged('rules', ({ rules }) => rules),
    filters: merged('filters', ({ filters }) => filters),
  });
  return { policy, conflicts };
}

import type { Approvers, Audience, Filter, Policy, Rule, ToolSettings } from '@berth/contracts';
import { visible } from './visible-text.ts';

/** Gives the name of a person or a token, by its id. */
export type NameOf = (id: string) => string;

const asId: NameOf = (id) => id;
const quoted = (value: unknown) => JSON.stringify(value);

export const describeAudience = ({ groups = [], people = [], tokens = [] }: Audience, nameOf = asId) =>
  [
    ...groups.map((name) => `group ${name}`),
    ...people.map((id) => nameOf(id)),
    ...tokens.map((id) => `token ${nameOf(id)}`),
  ].join(', ');

export const describeApprovers = ({ caller, ...named }: Approvers = {}, nameOf = asId) =>
  (describeAudience(named, nameOf) || 'a developer or an owner') + (caller ? ', or the caller' : '');

/** `names` is an approval's `people`. The others are counted, since ids would tell its readers nothing. */
export function nameApprovers({ people = [], ...others }: Approvers, names: Record<string, string>): string {
  const named = people.flatMap((id) => names[id] ?? []);
  const unnamed = people.length - named.length;
  const count = unnamed === 1 ? 'one named person' : `${unnamed} named people`;
  return describeApprovers({ ...others, people: unnamed > 0 ? [...named, count] : named });
}

export const describeStages = ({ on = ['arguments', 'result'] }: Filter) => on.join(' and ');

const openTo = (allow: Audience, nameOf: NameOf) =>
  `Open only to: ${describeAudience(allow, nameOf) || 'nobody'}`;

const toolLines = ({ hidden, allow, name, description, fixed, labels }: ToolSettings, nameOf: NameOf) => [
  hidden && 'Hidden',
  allow && openTo(allow, nameOf),
  name !== undefined && `Renamed to ${name}`,
  description !== undefined && `Described as ${quoted(description)}`,
  ...Object.entries(fixed ?? {})
    .map(([argument, value]) => `Fixes ${argument} to ${quoted(value)}`)
    .sort(),
  labels && labels.length > 0 && `Labels: ${labels.join(', ')}`,
];

const toolsIn = ({ tools }: Rule | Filter) => tools?.map(quoted).join(', ') ?? 'any tool';

function ruleLine(rule: Rule, nameOf: NameOf): string {
  const { name, when, then, message, approvers } = rule;
  const outcome = {
    allow: 'Allow',
    deny: 'Deny',
    approve: `Ask ${describeApprovers(approvers, nameOf)} about`,
  }[then];
  return [
    `${outcome} ${toolsIn(rule)}`,
    when && ` when ${when}`,
    message && `, saying ${quoted(message)}`,
    name && ` (${name})`,
  ].join('');
}

/** A policy in words: the lines of each part that says anything, by the part's title. */
export function policyText(policy: Policy, nameOf = asId): Map<string, string[]> {
  const { allow, direct, tools = {}, rules = [], filters = [] } = policy;
  const parts: [string, (string | false | undefined)[]][] = [
    ['Access', [allow && openTo(allow, nameOf), direct === false && 'Only through a composed server']],
    ...Object.entries(tools)
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, settings]): (typeof parts)[number] => [`Tool ${name}`, toolLines(settings, nameOf)]),
    ['Rules', rules.map((rule) => ruleLine(rule, nameOf))],
    ['Filters', filters.map((it) => `${it.function} checks the ${describeStages(it)} of ${toolsIn(it)}`)],
  ];
  // A line break ends a comment in CEL, so it must not pass for a space.
  const oneLine = (text: string) => visible(text).replaceAll('\n', '\\n');
  return new Map(
    parts
      .map(
        ([title, lines]) => [oneLine(title), lines.flatMap((line) => (line ? oneLine(line) : []))] as const,
      )
      .filter(([, lines]) => lines.length > 0),
  );
}

import type { Policy, PolicyTrial } from '@berth/contracts';
import { policyText } from '@berth/ui-shared/policy-text';
import { visible } from '@berth/ui-shared/visible-text';
import { localTime, table } from '../terminal/output.ts';

const numbered = (title: string, lines: string[]) =>
  title === 'Rules' ? lines.map((line, index) => `${index + 1}. ${line}`) : lines;

export const describePolicy = (policy: Policy): string[] =>
  [...policyText(policy)].flatMap(([title, lines]) => [
    title,
    ...numbered(title, lines).map((line) => `  ${line}`),
  ]);

/** The lines that stay are shown too, since a rule's place matters. */
function changedLines(before: string[], after: string[]): string[] {
  const [old, lines] = [[...before], [] as string[]];
  const remove = (count: number) => lines.push(...old.splice(0, count).map((line) => `  - ${line}`));
  for (const line of after) {
    const place = old.indexOf(line);
    const nextKept = [...old, line].findIndex((each) => after.includes(each));
    remove(place === -1 ? nextKept : place);
    lines.push(place === -1 ? `  + ${line}` : `    ${old.shift()}`);
  }
  remove(old.length);
  return lines;
}

export function describeChanges(from: Policy, to: Policy): string[] {
  const [before, after] = [policyText(from), policyText(to)];
  const lines = [...new Set([...after.keys(), ...before.keys()])].flatMap((title) => {
    const [old = [], now = []] = [before.get(title), after.get(title)];
    return old.join('\n') === now.join('\n') ? [] : [title, ...changedLines(old, now)];
  });
  return lines.length > 0 ? lines : ['No changes.'];
}

export function describeTrial({ summary, affected, warnings }: PolicyTrial): string[] {
  const rows = affected.map(({ time, outcome, tool, caller, why, trace_id }) =>
    [localTime(time), outcome, tool, caller, why, trace_id].map(visible),
  );
  return [
    summary,
    ...(rows.length > 0
      ? [table([['TIME', 'OUTCOME', 'TOOL', 'CALLER', 'WHY', 'TRACE'], ...rows], '  ')]
      : []),
    ...warnings.map((warning) => `Warning: ${visible(warning)}`),
  ];
}

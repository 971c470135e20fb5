import type { DeployReport } from '@berth/contracts';
import { sanitize } from '../terminal/output.ts';

const MOST_SAFE_CHANGES = 10;

const section = (title: string, lines: string[]) =>
  lines.length > 0
    ? [`  ${title}`, ...lines.map((line) => `    ${sanitize(line).replace(/\s+/g, ' ')}`)]
    : [];

function ofCalls({ checked, refused, unchecked, refusals }: DeployReport['calls']): string[] {
  return [
    ...(checked > 0 ? [`${refused} of ${checked} would be refused`] : []),
    ...refusals.map(({ message, trace_ids }) => `${message} (trace ${trace_ids[0]})`),
    ...(unchecked > 0 ? [`${unchecked} could not be checked`] : []),
  ];
}

export function describeReport(
  { compared_to, changes, calls, policy, clients, tokens }: DeployReport,
  otherTitle = 'Safe changes',
): string {
  const messages = (breaking: boolean) =>
    changes.filter((change) => change.breaking === breaking).map(({ message }) => message);
  const safe = messages(false);
  const more = safe.length - MOST_SAFE_CHANGES;
  const before =
    tokens.before !== null && tokens.before !== tokens.now
      ? `, and took ${tokens.before.toLocaleString('en')}`
      : '';
  return [
    ...(compared_to !== null && changes.length === 0
      ? [`  Callers see no change from version ${compared_to}.`]
      : []),
    ...section(`Breaks callers of version ${compared_to}`, messages(true)),
    ...section('Recent calls', ofCalls(calls)),
    ...section(otherTitle, [
      ...safe.slice(0, MOST_SAFE_CHANGES),
      ...(more > 0 ? [`and ${more} more; see --json`] : []),
    ]),
    ...section('Check its policy', policy),
    ...section('Some clients will reject', clients),
    `  The list of tools takes about ${tokens.now.toLocaleString('en')} tokens${before}.`,
  ].join('\n');
}

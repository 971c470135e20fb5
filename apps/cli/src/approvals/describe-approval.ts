import type { ApprovalDetail, AskingRule } from '@berth/contracts';
import { jsonTokens } from '@berth/ui-shared/json-tokens';
import { nameApprovers } from '@berth/ui-shared/policy-text';
import { visible } from '@berth/ui-shared/visible-text';
import { localTime, table } from '../terminal/output.ts';

/** Someone else's text must not be able to forge a line of ours. */
export const oneLine = (text: string) => visible(text).replaceAll('\n', '\\n');

const fact = (name: string, value: string | null | false) => (value ? [[name, oneLine(value)]] : []);

const ruleFacts = (
  { server, rule, message, approvers, approved_by }: AskingRule,
  people: ApprovalDetail['people'],
) => [
  ...fact('Rule', `${rule}, of ${server}`),
  ...fact('Message', message),
  ...(approved_by ? fact('Approved by', approved_by) : fact('Approvers', nameApprovers(approvers, people))),
];

export function describeApproval(approval: ApprovalDetail): string {
  const { id, status, decided_at, decided_by, recent_calls } = approval;
  const facts = [
    ...fact(
      'Status',
      [status, decided_by && `by ${decided_by}`, decided_at && `at ${localTime(decided_at)}`]
        .filter(Boolean)
        .join(' '),
    ),
    ...fact('Reason', approval.reason),
    ...fact('Tool', approval.tool),
    ...fact('Server', `${approval.project}/${approval.server} v${approval.version}`),
    ...fact('Caller', `${approval.caller} (${approval.caller_kind})`),
    ...fact('Has seen', approval.seen.join(', ')),
    ...fact('Asked', localTime(approval.created_at)),
    ...fact('Expires', status === 'pending' && localTime(approval.expires_at)),
    ...approval.rules.flatMap((rule) => ruleFacts(rule, approval.people)),
    ...fact('Trace', approval.trace_id),
  ];
  const indented = jsonTokens(approval.arguments)
    .map(({ text }) => text)
    .join('');
  const calls = recent_calls.map(({ time, server, tool, failed, labels }) =>
    [localTime(time), server, tool, failed ? 'failed' : 'ok', labels.join(', ')].map(visible),
  );
  return [
    table(facts),
    '',
    approval.is_exact ? 'Arguments' : 'Arguments, which may be masked or cut short',
    `  ${visible(indented).replaceAll('\n', '\n  ')}`,
    ...(calls.length > 0 ? ['', "The caller's recent calls", table(calls, '  ')] : []),
    ...(approval.can_decide ? ['', `To decide: berth approvals approve|deny ${id} [--reason <text>]`] : []),
  ].join('\n');
}

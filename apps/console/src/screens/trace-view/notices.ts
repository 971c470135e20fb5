import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { formatValue } from '../../display/format.ts';

/** Only the platform's spans count: a server's own could carry an attribute of the same name. */
const valuesIn = (spans: Span[], name: string, ...roles: unknown[]): string[] => [
  ...new Set(
    spans
      .filter(({ attributes }) => roles.includes(attributes[ATTR.role]) && name in attributes)
      .map(({ attributes }) => formatValue(attributes[name])),
  ),
];

export const adviceIn = (spans: Span[]) => valuesIn(spans, ATTR.advice, 'request', 'outbound');
export const stateLossesIn = (spans: Span[]) => valuesIn(spans, ATTR.stateLost, 'execute');

const VERBS: Record<string, string> = { allow: 'Allowed', deny: 'Denied', approve: 'Held for approval' };

/** What the rules decided: one for each request, since a composed server's member has a policy too. */
export const decisionsIn = (spans: Span[]) =>
  spans
    .filter(({ attributes }) => attributes[ATTR.role] === 'request' && ATTR.rule in attributes)
    .map(({ attributes }) => {
      const [decision, seen] = [formatValue(attributes[ATTR.decision]), formatValue(attributes[ATTR.seen])];
      return {
        title: `${VERBS[decision] ?? decision} by ${formatValue(attributes[ATTR.rule])}`,
        message: seen && `The caller had seen: ${seen.replaceAll(' ', ', ')}.`,
      };
    });

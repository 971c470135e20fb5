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

import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { formatValue } from '../../display/format.ts';

/** A server's own span could carry an attribute of the same name. */
export const stateLossesIn = (spans: Span[]): string[] => [
  ...new Set(
    spans
      .filter(({ attributes }) => attributes[ATTR.role] === 'execute' && ATTR.stateLost in attributes)
      .map(({ attributes }) => formatValue(attributes[ATTR.stateLost])),
  ),
];

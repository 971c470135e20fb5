import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { IconRefreshAlert } from '@tabler/icons-react';
import { formatValue } from '../display/format.ts';
import classes from './card.module.css';

/** A server's own span could carry an attribute of the same name. */
export const stateLossesIn = (spans: Span[]): string[] => [
  ...new Set(
    spans
      .filter(({ attributes }) => attributes[ATTR.role] === 'execute' && ATTR.stateLost in attributes)
      .map(({ attributes }) => formatValue(attributes[ATTR.stateLost])),
  ),
];

export function StateLostCard({ reason }: { reason: string }) {
  return (
    <section className={classes.card} style={{ '--tone': 'var(--amber)' }} aria-label="State lost">
      <IconRefreshAlert size={16} className={classes.icon} aria-hidden />
      <div className={classes.body}>
        <h2 className={classes.type}>The server’s state was lost before this call</h2>
        <p className={classes.message}>{reason}</p>
      </div>
    </section>
  );
}

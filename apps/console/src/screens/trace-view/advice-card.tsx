import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { IconBulbFilled } from '@tabler/icons-react';
import { formatValue } from '../../display/format.ts';
import classes from './card.module.css';

/** Only the platform advises. A server's own span could carry an attribute of the same name. */
const ADVISERS = new Set<unknown>(['request', 'outbound']);

export const adviceIn = (spans: Span[]): string[] => [
  ...new Set(
    spans
      .filter(({ attributes }) => ADVISERS.has(attributes[ATTR.role]) && ATTR.advice in attributes)
      .map(({ attributes }) => formatValue(attributes[ATTR.advice])),
  ),
];

export function AdviceCard({ advice }: { advice: string }) {
  return (
    <section className={classes.card} style={{ '--tone': 'var(--gold)' }} aria-label="Suggestion">
      <IconBulbFilled size={16} className={classes.icon} aria-hidden />
      <div className={classes.body}>
        <h2 className={classes.type}>Suggestion</h2>
        <p className={classes.message}>{advice}</p>
      </div>
    </section>
  );
}

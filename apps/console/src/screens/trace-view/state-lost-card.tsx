import { IconRefreshAlert } from '@tabler/icons-react';
import classes from './card.module.css';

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

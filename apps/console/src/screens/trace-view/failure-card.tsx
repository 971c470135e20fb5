import { IconAlertTriangleFilled } from '@tabler/icons-react';
import { CopyIcon } from '../../display/copy-icon.tsx';
import type { Failure } from './events.ts';
import classes from './card.module.css';

export function FailureCard({ failure: { type, message, frames, attempt } }: { failure: Failure }) {
  return (
    <section className={classes.card} aria-label="Error">
      <IconAlertTriangleFilled size={16} className={classes.icon} aria-hidden />
      <div className={classes.body}>
        <h2 className={classes.type}>
          {type || 'Error'}
          {attempt && ` in attempt ${attempt}`}
        </h2>
        {message && <p className={classes.message}>{message}</p>}
        {frames.length > 0 && (
          <ol className={classes.frames} aria-label="Stack">
            {frames.map((frame, index) => (
              <li key={index}>{frame}</li>
            ))}
          </ol>
        )}
      </div>
      <CopyIcon what="the error" value={[`${type}: ${message}`, ...frames].join('\n    ')} />
    </section>
  );
}

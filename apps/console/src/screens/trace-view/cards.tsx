import type { Span } from '@berth/contracts';
import {
  IconAlertTriangleFilled,
  IconBulbFilled,
  IconRefreshAlert,
  IconShieldHalfFilled,
} from '@tabler/icons-react';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { type Failure, failuresIn } from './events.ts';
import { StackFrame } from './frame-source.tsx';
import { adviceIn, decisionsIn, stateLossesIn } from './notices.ts';
import classes from './card.module.css';

const LOOKS = {
  'State lost': { tone: 'var(--amber)', Icon: IconRefreshAlert },
  Policy: { tone: 'var(--indigo)', Icon: IconShieldHalfFilled },
  Suggestion: { tone: 'var(--gold)', Icon: IconBulbFilled },
  Error: { tone: undefined, Icon: IconAlertTriangleFilled },
};

interface Props extends Partial<Failure> {
  label: keyof typeof LOOKS;
  title: string;
}

function Card({ label, title, type, message, frames = [], spanId }: Props) {
  const { tone, Icon } = LOOKS[label];
  return (
    <section className={classes.card} style={{ '--tone': tone }} aria-label={label}>
      <Icon size={16} className={classes.icon} aria-hidden />
      <div className={classes.body}>
        <h2 className={classes.type}>{title}</h2>
        {message && <p className={classes.message}>{message}</p>}
        {frames.length > 0 && (
          <ol className={classes.frames} aria-label="Stack">
            {frames.map((frame, index) => (
              <li key={index}>
                <StackFrame frame={frame} spanId={spanId} />
              </li>
            ))}
          </ol>
        )}
      </div>
      {label === 'Error' && (
        <CopyIcon what="the error" value={[`${type}: ${message}`, ...frames].join('\n    ')} />
      )}
    </section>
  );
}

const titleOf = ({ type, attempt }: Failure) => (type || 'Error') + (attempt ? ` in attempt ${attempt}` : '');

/** What the reader of a trace should see first. */
export function Cards({ spans }: { spans: Span[] }) {
  const lost = 'The server’s state was lost before this call';
  const cards = [
    ...decisionsIn(spans).map((decision): Props => ({ label: 'Policy', ...decision })),
    ...stateLossesIn(spans).map((message): Props => ({ label: 'State lost', title: lost, message })),
    ...adviceIn(spans).map((message): Props => ({ label: 'Suggestion', title: 'Suggestion', message })),
    ...failuresIn(spans).map((failure): Props => ({ label: 'Error', title: titleOf(failure), ...failure })),
  ];
  return cards.map((card, index) => <Card key={index} {...card} />);
}

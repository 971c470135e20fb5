import { Link } from 'react-router';
import { formatDuration, formatTime } from '../../display/format.ts';
import { TextLink } from '../../display/links.tsx';
import { Panel } from '../../display/panel.tsx';
import { StatusIcon } from '../../display/status.tsx';
import { TraceName } from '../../display/trace-name.tsx';
import { useProject } from '../../session/project-scope.tsx';
import classes from './related-entries.module.css';

const MOST_SHOWN = 8;
const POLL_MS = 5000;

interface Props {
  title: string;
  filters: Record<string, string>;
  /** Of the request on screen. */
  spanId: string;
}

/** The latest requests that match. It is left out unless there is one besides that on screen. */
export function RelatedEntries({ title, filters, spanId }: Props) {
  const { api, paths } = useProject();
  const { data: page } = api.useQuery(
    'GET /v1/projects/:pid/entries',
    { query: { ...filters, limit: MOST_SHOWN } },
    { refetchInterval: POLL_MS },
  );
  if (!page?.data.some(({ span_id }) => span_id !== spanId)) return null;
  return (
    <Panel title={title} aside={<TextLink to={paths.entries(filters)}>Show all</TextLink>}>
      <ul className={classes.list}>
        {page.data.map((entry) => (
          <li key={entry.id}>
            <Link to={paths.span(entry)} aria-current={entry.span_id === spanId || undefined}>
              <StatusIcon status={entry.status} size={14} />
              <span className={classes.name}>
                <TraceName trace={entry} />
              </span>
              <small>{formatDuration(entry.duration_ms)}</small>
              <small>{formatTime(entry.started_at)}</small>
            </Link>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

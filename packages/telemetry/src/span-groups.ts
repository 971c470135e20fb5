import { ATTR, type Span } from '@berth/contracts';
import type { LiveSpan } from './live-span.ts';

export const isRequest = ({ attributes }: Pick<Span, 'attributes'>) => attributes[ATTR.role] === 'request';

/** Spans of one trace that ended together. If a request is among them, it is the first. */
export interface Group {
  traceId: string;
  spans: [Span, ...Span[]];
}

/** Spans whose request is not among these form a group of their own, so nothing waits for one that ends elsewhere. */
export function toGroups(ended: LiveSpan[]): Group[] {
  const groups: Group[] = [];
  const waiting = new Map<string, Group>();
  for (const { traceId, data: span } of ended) {
    // A caller chooses its trace id, so the same one may be in use in two projects.
    const key = traceId + (span.attributes[ATTR.project] as string);
    const earlier = waiting.get(key);
    if (isRequest(span)) {
      groups.push({ traceId, spans: earlier ? [span, ...earlier.spans] : [span] });
      waiting.delete(key);
    } else if (earlier) {
      earlier.spans.push(span);
    } else {
      waiting.set(key, { traceId, spans: [span] });
    }
  }
  return [...groups, ...waiting.values()];
}

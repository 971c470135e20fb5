import { ATTR, SLOW_MS, type Span } from '@berth/contracts';
import { awaitsTask } from '../outcome.ts';
import { type Group, isRequest } from '../span-groups.ts';
import { type EntryRow, innerRows, requestRow } from './entry-rows.ts';

export type PartRow = Pick<EntryRow, 'projectId' | 'traceId' | 'spanId' | 'startedAt' | 'spans'>;

export type Row = PartRow | EntryRow;
export const isEntryRow = (row: Row): row is EntryRow => 'name' in row;
/** The other entries hold no spans. */
export const isTraceRow = (row: Row): row is EntryRow => isEntryRow(row) && row.spans !== '';

const isUneventful = ({ status, duration_ms, events }: Span) =>
  status === 'ok' && duration_ms < SLOW_MS && !events.some(({ name }) => name === 'exception');

export function toRows({ traceId, spans }: Group): Row[] {
  const [head, second] = spans;
  if (spans.some(({ attributes }) => attributes[ATTR.unsampled]) && spans.every(isUneventful)) return [];
  // The entry is written again when the task ends, so other spans get their own row.
  if (second && awaitsTask(head.attributes))
    return [
      ...toRows({ traceId, spans: [head] }),
      ...toRows({ traceId, spans: [second, ...spans.slice(2)] }),
    ];
  const json = JSON.stringify(spans);
  const own: Row = isRequest(head)
    ? requestRow(traceId, head, json)
    : {
        projectId: head.attributes[ATTR.project] as string,
        traceId,
        spanId: head.id,
        // Tenant code reports the times of its own spans, and a row from the future would never be pruned.
        startedAt: Math.round(Math.min(head.start_ms, Date.now()) * 1000),
        spans: json,
      };
  return [own, ...spans.flatMap((span) => innerRows(traceId, span))];
}

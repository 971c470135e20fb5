import type { Span } from '@berth/contracts';
import { ATTR, type SpanRole } from '@berth/contracts/attributes';
import {
  IconArrowBarToRight,
  IconBraces,
  IconDatabase,
  IconFilter,
  IconHourglassHigh,
  IconPlayerPlay,
  IconSnowflake,
  IconStairsUp,
  IconWorld,
} from '@tabler/icons-react';

const ROLES = {
  request: { label: 'Gateway', color: 'var(--indigo)', Icon: IconArrowBarToRight },
  queue: { label: 'Queue wait', color: 'var(--slate)', Icon: IconHourglassHigh },
  cold_start: { label: 'Cold start', color: 'var(--cyan)', Icon: IconSnowflake },
  execute: { label: 'Worker', color: 'var(--mint)', Icon: IconPlayerPlay },
  outbound: { label: 'Outbound', color: 'var(--gold)', Icon: IconWorld },
  custom: { label: 'Your span', color: 'var(--violet)', Icon: IconBraces },
} satisfies Record<SpanRole, unknown>;

const SQL = { label: 'SQL', color: 'var(--pink)', Icon: IconDatabase };
const FILTER = { label: 'Filter', color: 'var(--pink)', Icon: IconFilter };
const STEP = { label: 'Step', color: 'var(--violet)', Icon: IconStairsUp };

/** It was left open by a process that died. */
export const isInterrupted = ({ attributes }: Span) => attributes[ATTR.errorType] === 'interrupted';

/** How a span is drawn. */
export function lookOf({ name, attributes }: Span) {
  if (ATTR.filtered in attributes) return FILTER;
  if (attributes[ATTR.role] === 'custom' && name.startsWith('step ')) return STEP;
  if (attributes[ATTR.role] === 'request' && attributes[ATTR.kind] === 'sql') return SQL;
  return Object.entries(ROLES).find(([role]) => role === attributes[ATTR.role])?.[1] ?? ROLES.custom;
}

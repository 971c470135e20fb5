import { formatDuration } from '../../display/format.ts';

export const PERCENTILES = ['p50', 'p95', 'p99'] as const;

export const formatLatency = (ms: number | null) => (ms === null ? '–' : formatDuration(ms));

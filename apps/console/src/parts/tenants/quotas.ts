import type { Quotas } from '@berth/contracts';

export type QuotaName = keyof Quotas;

export const QUOTAS: Record<QuotaName, { label: string; meaning: string }> = {
  servers: { label: 'Servers', meaning: 'In all projects' },
  functions: { label: 'Functions', meaning: 'In all projects' },
  calls_per_minute: { label: 'Calls a minute', meaning: 'By all callers' },
  calls_per_day: { label: 'Calls a day', meaning: 'From midnight UTC' },
  sandboxes: { label: 'Sandboxes', meaning: 'On one worker' },
  storage_bytes: { label: 'Storage', meaning: 'Versions, tasks and traces' },
};

export const QUOTA_NAMES = Object.keys(QUOTAS) as QuotaName[];

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failure';
  detail: string;
  remedy?: string;
}

export type Findings = AsyncGenerator<Finding>;

export const ok = (check: string, detail: string): Finding => ({ check, status: 'ok', detail });
const problem =
  (status: Finding['status']) =>
  (check: string, detail: string, remedy: string): Finding => ({ check, status, detail, remedy });
export const warning = problem('warning');
export const failure = problem('failure');

/** A task's heartbeat is stale after 8 s, and comes every 2 s. */
const SKEW_MS = { warning: 2000, failure: 6000 };

export function clockFinding(other: string, skewMs: number): Finding {
  const apart = Math.abs(skewMs);
  const detail = `This clock and that of ${other} are ${(apart / 1000).toFixed(1)} s apart.`;
  if (apart < SKEW_MS.warning) return ok('clock', detail);
  const finding = apart < SKEW_MS.failure ? warning : failure;
  return finding('clock', detail, 'Keep every machine on time with NTP.');
}

export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failure';
  detail: string;
  remedy?: string;
}

export type Findings = AsyncGenerator<Finding>;

export const ok = (check: string, detail: string): Finding => ({ check, status: 'ok', detail });
export const warning = (check: string, detail: string, remedy: string): Finding => ({
  check,
  status: 'warning',
  detail,
  remedy,
});
export const failure = (check: string, detail: string, remedy: string): Finding => ({
  check,
  status: 'failure',
  detail,
  remedy,
});

/** A task's heartbeat is stale after 8 s, and comes every 2 s. */
const SKEW_MS = { warning: 2000, failure: 6000 };

export function clockFinding(other: string, skewMs: number): Finding {
  const apart = Math.abs(skewMs);
  const detail = `This clock and that of ${other} are ${(apart / 1000).toFixed(1)} s apart.`;
  if (apart < SKEW_MS.warning) return ok('clock', detail);
  return (apart < SKEW_MS.failure ? warning : failure)(
    'clock',
    detail,
    'Keep every machine on time with NTP.',
  );
}

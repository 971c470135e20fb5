import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { Metrics } from './metrics.ts';

const DESCRIPTORS = '/proc/self/fd';
const LAG_SAMPLE_MS = 100;

/** In place of prom-client's defaults, which observe every garbage collection and wake a hundred times a second. */
export function measureProcess(metrics: Metrics): void {
  metrics.counter('process_cpu_seconds_total', "This process's CPU time, without its sandboxes'", () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  metrics.gauge('process_resident_memory_bytes', 'Its resident memory', () => process.memoryUsage.rss());
  metrics.gauge('process_start_time_seconds', 'When it started', () => performance.timeOrigin / 1000);
  if (existsSync(DESCRIPTORS))
    metrics.gauge(
      'process_open_fds',
      'Its open descriptors',
      async () => (await readdir(DESCRIPTORS)).length,
    );

  const delays = monitorEventLoopDelay({ resolution: LAG_SAMPLE_MS });
  metrics.gauge(
    'nodejs_eventloop_lag_max_seconds',
    'The longest that a timer was late since the last scrape',
    () => {
      const lateMs = delays.max / 1e6 - LAG_SAMPLE_MS;
      delays.reset();
      // A node that nobody scrapes takes no samples.
      delays.enable();
      return Math.max(0, lateMs) / 1000;
    },
  );
}

import { z } from 'zod';
import type { RuntimeName } from './api/packages.ts';

const KB = 1024;
const MB = 1024 * KB;
const SECOND = 1000;
const HOUR = 3600 * SECOND;
const DAY = 24 * HOUR;

/** The operator changes one with `BERTH_LIMIT_<NAME>`; docs/limits.md lists them all. */
export const DEFAULT_LIMITS = {
  upload_bytes: 25 * MB,
  upload_files: 2000,
  bundle_ms: 30 * SECOND,
  startup_ms: 10 * SECOND,
  startup_cpu_ms: 5 * SECOND,
  request_bytes: 4 * MB,
  result_bytes: 8 * MB,
  json_depth: 128,
  cpu_ms: 1000,
  cpu_ms_ceiling: 10_000,
  call_wall_ms: 120 * SECOND,
  task_wall_ms: HOUR,
  task_wall_ms_ceiling: DAY,
  heap_mb: 128,
  resident_mb: 512,
  process_startup_ms: 60 * SECOND,
  process_cpu_ms: 30 * SECOND,
  process_cpu_ms_ceiling: 600 * SECOND,
  process_memory_mb: 2048,
  process_threads: 512,
  process_freeze_ms: 30 * SECOND,
  volume_mb: 1024,
  install_mb: 4096,
  install_ms: 600 * SECOND,
  installs: 16,
  outbound_requests: 1000,
  outbound_connections: 256,
  variables: 126,
  variable_bytes: 32 * KB,
  shared_secrets: 1000,
  log_bytes: 256 * KB,
  captured_bytes: 64 * KB,
  per_caller_per_minute: 6000,
  per_ip_per_minute: 60,
  per_ip_per_day: 300,
  per_function_per_day: 3000,
  function_body_bytes: 100 * MB,
  sql_bytes: 64 * KB,
  sql_ms: 5 * SECOND,
  sql_visitor_ms: SECOND,
  sql_visitor_per_minute: 600,
  sql_rows: 10_000,
  sql_waiting: 256,
  data_bytes: 100 * MB,
  data_tables: 100,
  gateway_requests: 40_000,
  worker_calls: 4096,
  tenant_share_percent: 75,
  spread_calls: 16,
  unsent_bytes: 256 * MB,
  write_ms: 30 * SECOND,
  builds: 64,
  sandboxes: 4096,
  sandbox_memory_percent: 50,
  sandbox_memory_mb: 1024 * 1024,
  sandbox_idle_ms: 300 * SECOND,
  state_idle_ms: DAY,
  storage_bytes: 10_240 * MB,
  disk_reserve_mb: 256,
  running_tasks: 16,
  tenant_running_tasks: 12,
  tenant_unfinished_tasks: 10_000,
  task_steps: 10_000,
  task_state_bytes: 8 * MB,
  task_events: 1000,
  question_ms: DAY,
  approval_ms: DAY,
  waiting_approvals: 20,
  seen_ms: HOUR,
  filter_ms: 10 * SECOND,
  parked_ms: HOUR / 2,
  parked_calls: 256,
  parked_tasks: 32,
  slow_call_ms: 50 * SECOND,
  script_calls: 200,
  script_ms: 600 * SECOND,
  script_cpu_ms: 5 * SECOND,
  script_bytes: 16 * MB,
  script_output_bytes: 32 * KB,
  caller_scripts: 16,
  tenant_scripts: 256,
  list_page: 500,
  team_listed_tools: 50,
  drain_ms: 30 * SECOND,
  trace_retention_ms: 7 * DAY,
  task_retention_ms: DAY,
  session_idle_ms: 7 * DAY,
  projects: 100,
  versions: 1000,
  token_depth: 16,
  own_tenants: 3,
  browser_login_ms: 14 * DAY,
  cli_login_ms: 90 * DAY,
  invitation_ms: 7 * DAY,
  link_ms: DAY,
  sign_in_failures: 10,
  sign_in_window_ms: HOUR / 4,
  refusal_window_ms: 60 * SECOND,
  access_token_ms: HOUR,
  grant_idle_ms: 30 * DAY,
  refresh_race_ms: 30 * SECOND,
  refresh_tokens: 1000,
  oauth_requests_per_minute: 1200,
  registrations_per_hour: 600,
  client_metadata_bytes: 16 * KB,
  new_clients: 10_000,
  new_client_ms: 7 * DAY,
  client_idle_ms: 365 * DAY,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

/** The limits that a tenant may set for one server, up to the operator's ceilings. */
export const ServerLimits = z.strictObject({
  cpu_ms: z.int().positive().optional().describe('CPU time per call; for a task, between two yields'),
  task_wall_ms: z.int().positive().optional().describe('Wall time of a task'),
});
export type ServerLimits = z.infer<typeof ServerLimits>;

/** The usual CPU time of a call in each runtime, and the most that a server may ask for. */
export const cpuLimitsOf = (runtime: RuntimeName | undefined, limits: Limits) =>
  runtime === 'process'
    ? { usual: limits.process_cpu_ms, ceiling: limits.process_cpu_ms_ceiling }
    : { usual: limits.cpu_ms, ceiling: limits.cpu_ms_ceiling };

/** A ceiling that the operator has lowered also binds versions that were deployed before. */
export function cpuMsOf(settings: { limits: ServerLimits; runtime?: RuntimeName }, limits: Limits): number {
  const { usual, ceiling } = cpuLimitsOf(settings.runtime, limits);
  return Math.min(settings.limits.cpu_ms ?? usual, ceiling);
}

export function formatBytes(bytes: number): string {
  if (bytes % MB === 0) return `${bytes / MB} MB`;
  return bytes % KB === 0 ? `${bytes / KB} KB` : `${bytes} bytes`;
}

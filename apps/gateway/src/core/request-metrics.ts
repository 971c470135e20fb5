import { BerthError } from '@berth/contracts';
import type { Durations, Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { TELEMETRY } from './dependencies.ts';

const METHODS = ['tools/call', 'tools/list', 'resources/read', 'prompts/get', 'other'];

/** Errors' types, by the outcome that they count as. Any other is a refusal, or a server's own JSON-RPC code. */
const TYPES = {
  server_error: ['tool_error', 'startup_failed', 'sandbox_crashed'],
  limit: [
    'cpu_limit',
    'memory_limit',
    'process_limit',
    'volume_limit',
    'wall_time_limit',
    'neighbour_failed',
    'result_too_large',
    'parked_limit',
    'script_limit',
  ],
  rate_limited: ['rate_limited', 'quota_exceeded'],
  overloaded: ['overloaded', 'storage_full'],
  cancelled: ['cancelled', 'unanswered'],
  interrupted: ['interrupted'],
  unavailable: ['unavailable'],
  internal: ['internal'],
};
type Outcome = 'ok' | 'refused' | keyof typeof TYPES;

const OUTCOME_OF = new Map(
  Object.entries(TYPES).flatMap(([outcome, types]) =>
    types.map((type) => [type, outcome as Outcome] as const),
  ),
);

const outcomeOf = (type: string): Outcome =>
  OUTCOME_OF.get(type) ?? (Number.isNaN(Number(type)) ? 'refused' : 'server_error');

/** An unknown tool, bad parameters, and what the client lacks or must do first. */
const CALLERS_FAULTS = new Set(['-32601', '-32602', '-32021', '-32042']);
const SERVERS_FAULTS = new Set<Outcome>(['server_error', 'limit', 'interrupted']);

export const isServersFault = (type: string) =>
  SERVERS_FAULTS.has(outcomeOf(type)) && !CALLERS_FAULTS.has(type);

/** Counts and times the requests to hosted servers. No label names a tenant or holds its text. */
@Injectable()
export class RequestMetrics {
  readonly #outcomes: Record<Outcome, number>;
  readonly #durations: Durations;

  constructor(@Inject(TELEMETRY) { metrics }: Telemetry) {
    const outcomes: Outcome[] = ['ok', 'refused', ...new Set(OUTCOME_OF.values())];
    this.#outcomes = metrics.countsBy('berth_requests_total', 'MCP requests that ended', 'outcome', outcomes);
    this.#durations = metrics.durationsBy(
      'mcp_server_operation_duration_seconds',
      'From admitting an MCP request to its answer, or to the end of the task that it started',
      'mcp_method_name',
      METHODS,
    );
  }

  ended(method: string, ms: number, errorType: string | undefined): void {
    this.#outcomes[errorType === undefined ? 'ok' : outcomeOf(errorType)]++;
    this.#durations.observe(method, ms / 1000);
  }

  /** For a request that is turned away before it has a trace. Returns the error, to throw. */
  countRefusal(error: unknown): unknown {
    this.#outcomes[outcomeOf(error instanceof BerthError ? error.code : 'internal')]++;
    return error;
  }
}

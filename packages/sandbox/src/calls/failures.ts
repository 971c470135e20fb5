import {
  BerthError,
  type CodeType,
  describeDiagnostic,
  type Failure,
  formatBytes,
  type Limits,
} from '@berth/contracts';
import type { Scrubber } from '@berth/scrubber';
import type { ExitCause, MappedError } from '../runtime.ts';

/** The failure of the call that ended its process. Each message names the limit and its value. */
export function failureFor(cause: ExitCause, cpuMs: number, limits: Limits): Failure {
  const overMemory = (limit: string): Failure => ({
    code: 'memory_limit',
    message: `The server went over its memory limit of ${limit} and was stopped.`,
  });
  const crashed = (how: string): Failure => ({
    code: 'sandbox_crashed',
    message: `${how} The call may have partly run.`,
  });
  switch (cause) {
    case 'cpu':
      return {
        code: 'cpu_limit',
        message: `The call went over its CPU limit of ${cpuMs} ms (limits.cpu_ms) and was stopped. Do less per call, yield from a generator, or raise the limit, up to ${limits.cpu_ms_ceiling}.`,
      };
    case 'memory':
      return overMemory(`${limits.resident_mb} MB (resident_mb)`);
    case 'heap':
      return overMemory(`${limits.heap_mb} MB of heap (heap_mb)`);
    case 'stopped':
      return {
        code: 'interrupted',
        message: 'The call was interrupted because its worker shut down. It may have partly run.',
      };
    case 'exit':
      return crashed('The server called process.exit().');
    default:
      return crashed("The server's process ended unexpectedly.");
  }
}

/** The failure of a call that only shared its process with the one that broke a limit. */
export function neighbourFailure({ code }: Failure): Failure {
  const limit = code === 'cpu_limit' ? 'CPU' : 'memory';
  return {
    code: 'neighbour_failed',
    message: `Other work in this server's process went over the ${limit} limit, and the process was stopped. This call was not at fault, and may have partly run.`,
  };
}

export function startupError(
  { name, message, origin }: MappedError,
  kind: CodeType,
  secrets: Scrubber,
): BerthError {
  const diagnostic = { ...origin, message: secrets.text(name === 'Error' ? message : `${name}: ${message}`) };
  return new BerthError('startup_failed', `The ${kind} failed to start: ${describeDiagnostic(diagnostic)}`, {
    errors: [diagnostic],
  });
}

/** The process was killed from outside, or crashed, before it was ready. It ran no call, so starting again is safe. */
export class DiedStarting extends BerthError {
  constructor(detail: string) {
    super('startup_failed', detail);
  }
}

export function startupProblem(cause: ExitCause, limits: Limits): string {
  switch (cause) {
    case 'cpu':
      return `it used more than ${limits.startup_cpu_ms} ms of CPU (startup_cpu_ms). Look for an endless loop in top-level code.`;
    case 'startup_timeout':
      return `it timed out after ${limits.startup_ms} ms (startup_ms). Look for a top-level await that never ends.`;
    case 'memory':
      return `it went over the memory limit of ${limits.resident_mb} MB (resident_mb).`;
    case 'heap':
      return `it went over the memory limit of ${limits.heap_mb} MB of heap (heap_mb).`;
    case 'exit':
      return 'it called process.exit().';
    default:
      return 'its process ended unexpectedly.';
  }
}

export const wallTimeFailure = ({ ms, name }: { ms: number; name: string }): Failure => ({
  code: 'wall_time_limit',
  message: `The call ran past its wall time limit of ${ms} ms (${name}) and was cancelled.`,
});

export const resultTooLarge = (limits: Limits): Failure => ({
  code: 'result_too_large',
  message: `The result is over the limit of ${formatBytes(limits.result_bytes)} (result_bytes). Return less, or a link to it.`,
});

export const resultTooDeep = (limits: Limits): Failure => ({
  code: 'result_too_large',
  message: `The result nests deeper than the limit of ${limits.json_depth} levels (json_depth).`,
});

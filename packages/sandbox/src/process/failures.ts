import type { Failure, Limits } from '@berth/contracts';
import { failureFor } from '../calls/failures.ts';
import type { ExitCause } from '../runtime.ts';
import type { Resource } from './supervisor/messages.ts';

export type Limit = Resource | 'cpu' | 'startup_timeout';

export const CAUSE_OF: Record<Limit, ExitCause> = {
  cpu: 'cpu',
  memory: 'memory',
  threads: 'threads',
  disk: 'volume',
  disk_reserve: 'volume',
  startup_timeout: 'startup_timeout',
};

export interface LimitFacts {
  limits: Limits;
  cpuMs: number;
  /** Completes "it …", for the folder that it may write to. */
  diskMessage: string;
}

/** Completes "it …". Each names the limit and its value. */
export function describeLimit(limit: Limit, { limits, cpuMs, diskMessage }: LimitFacts): string {
  switch (limit) {
    case 'cpu':
      return `went over its CPU limit of ${cpuMs} ms (limits.cpu_ms), which counts all its processes, and can be raised to ${limits.process_cpu_ms_ceiling}`;
    case 'memory':
      return `went over its memory limit of ${limits.process_memory_mb} MB (process_memory_mb), which counts all its processes and /tmp`;
    case 'threads':
      return `went over its limit of ${limits.process_threads} processes and threads (process_threads)`;
    case 'disk':
      return diskMessage;
    case 'disk_reserve':
      return "wrote to its files while Berth's disk is nearly full (disk_reserve_mb)";
    case 'startup_timeout':
      return `answered neither on its standard input nor on a port within ${limits.process_startup_ms} ms (process_startup_ms)`;
  }
}

const VARIABLE = /\b(?!ERR_)[A-Z][A-Z\d_]*_(KEY|TOKEN|SECRET|PASSWORD|UR[LI]|HOST|ID)\b/g;

/** The remedy, if the cause of a failed start names a variable that the server was not given. */
export function missingVariable(cause: string, variables: Record<string, string>): string | undefined {
  const name = cause.match(VARIABLE)?.find((each) => !Object.hasOwn(variables, each));
  return (
    name &&
    `It was given no ${name}. Run \`berth secrets set ${name}\` and deploy with --secret ${name}, or with --var if it is no secret.`
  );
}

const CODES: Partial<Record<ExitCause, Failure['code']>> = {
  cpu: 'cpu_limit',
  memory: 'memory_limit',
  threads: 'process_limit',
  volume: 'volume_limit',
};

/** The failure of the calls that were in a process when it ended. */
export function processFailure(
  ending: Limit | 'stopped' | undefined,
  exitCode: number,
  facts: LimitFacts,
): Failure {
  if (ending === 'stopped') return failureFor(ending, facts.cpuMs, facts.limits);
  const code = ending && CODES[CAUSE_OF[ending]];
  if (code) return { code, message: `The server was stopped, because it ${describeLimit(ending, facts)}.` };
  return {
    code: 'sandbox_crashed',
    message: `The server's process ended with exit code ${exitCode}. The call may have partly run, and its trace has what the server printed, unless logs are private there.`,
  };
}

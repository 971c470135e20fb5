import { BerthError, SetupError } from '@berth/contracts';
import { CommanderError } from 'commander';
import { ApiError } from '../api/client.ts';
import { CliError, messageOf } from '../errors.ts';
import { printError, printJson } from './output.ts';

/** The fields that a problem document of the API has too. Undefined for a fault of our own. */
function problemOf(error: unknown): { code: string; detail: string } | undefined {
  const detail = messageOf(error);
  if (error instanceof ApiError) return error.problem;
  if (error instanceof BerthError) return { code: error.code, detail, ...error.details };
  if (error instanceof CliError) return { code: error.code, detail };
  if (error instanceof SetupError) return { code: 'invalid_request', detail };
  if (error instanceof CommanderError) return { code: 'usage', detail: detail.replace(/^error: /, '') };
  // Node's message names the file and what the system said about it.
  if (error instanceof Error && 'syscall' in error) return { code: 'system_error', detail };
  return undefined;
}

export function reportFailure(error: unknown, asJson = false): void {
  const problem = problemOf(error);
  if (!problem) console.error(error);
  if (asJson) printJson(problem ?? { code: 'internal', detail: messageOf(error) });
  else if (problem) printError(problem.detail);
}

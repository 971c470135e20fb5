import { Policy } from '@berth/contracts';
import { CliError } from '../errors.ts';
import { parseJsonFile } from '../json-file.ts';
import { readNamedInput, shownPath } from '../text-file.ts';

/** `-` is standard input. */
export async function readPolicyFile(path: string): Promise<Policy> {
  const { name, text } = await readNamedInput(path, shownPath(path));
  const policy = parseJsonFile(Policy, text, name);
  // A command that failed before a pipe must not wipe the policy.
  if (!policy) throw new CliError(`${name} is empty. A policy that says nothing is {}.`);
  return policy;
}

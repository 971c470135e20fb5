import { buffer } from 'node:stream/consumers';
import { Policy } from '@berth/contracts';
import { CliError } from '../errors.ts';
import { parseJsonFile } from '../json-file.ts';
import { decodeText, readTextFile, shownPath } from '../text-file.ts';

/** `-` is standard input. */
export async function readPolicyFile(path: string): Promise<Policy> {
  const name = path === '-' ? 'Standard input' : shownPath(path);
  const text = path === '-' ? decodeText(await buffer(process.stdin), name) : readTextFile(path);
  if (text === undefined) throw new CliError(`There is no file ${name}.`, 'not_found');
  const policy = parseJsonFile(Policy, text, name);
  // A command that failed before a pipe must not wipe the policy.
  if (!policy) throw new CliError(`${name} is empty. A policy that says nothing is {}.`);
  return policy;
}

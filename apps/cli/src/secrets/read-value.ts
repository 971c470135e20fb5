import { buffer } from 'node:stream/consumers';
import { CliError } from '../errors.ts';
import { ask } from '../terminal/ask.ts';
import { decodeText } from '../text-file.ts';

/** Never from an argument, which the shell's history and the process list would show. */
export async function readValue(name: string): Promise<string> {
  const value = process.stdin.isTTY
    ? await ask('password', { message: `Value of ${name}` })
    : decodeText(await buffer(process.stdin), 'The value').replace(/\r?\n$/, '');
  if (value === '')
    throw new CliError('No value was given. Type it when asked, or write it to standard input.');
  return value;
}

import { buffer } from 'node:stream/consumers';
import { CliError, EXIT } from '../errors.ts';
import { decodeText } from '../text-file.ts';

async function ask(name: string): Promise<string> {
  const { default: password } = await import('@inquirer/password');
  return await password({ message: `Value of ${name}` }, { output: process.stderr }).catch(() =>
    process.exit(EXIT.interrupted),
  );
}

/** Never from an argument, which the shell's history and the process list would show. */
export async function readValue(name: string): Promise<string> {
  const value = process.stdin.isTTY
    ? await ask(name)
    : decodeText(await buffer(process.stdin), 'The value').replace(/\r?\n$/, '');
  if (value === '')
    throw new CliError('No value was given. Type it when asked, or write it to standard input.');
  return value;
}

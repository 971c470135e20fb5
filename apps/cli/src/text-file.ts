import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { CliError } from './errors.ts';

/** A path as it is shortest to read from here. */
export function shownPath(path: string): string {
  const fromHere = relative('', path) || '.';
  return fromHere.startsWith('..') ? path : fromHere;
}

/** Windows PowerShell and Notepad write UTF-16, always with a byte order mark. */
const MARKED_ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** Drops a byte order mark. `source` names the bytes in an error. */
export function decodeText(bytes: Buffer, source: string): string {
  const encoding = MARKED_ENCODINGS[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new CliError(`${source} is not UTF-8 text. Save it again as UTF-8.`);
  }
}

/** Undefined if there is no such file. */
export function readTextFile(path: string): string | undefined {
  try {
    return decodeText(readFileSync(path), shownPath(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'EISDIR') return undefined;
    throw error;
  }
}

/** The file that a command was given, or standard input for `-`. `name` and `shown` are for errors. */
export async function readNamedInput(path: string, shown = path): Promise<{ name: string; text: string }> {
  const name = path === '-' ? 'Standard input' : shown;
  const text = path === '-' ? decodeText(await buffer(process.stdin), name) : readTextFile(path);
  if (text === undefined) throw new CliError(`There is no file ${name}.`, 'not_found');
  return { name, text };
}

import { split } from 'shlex';
import { CannotHost } from '../entry.ts';

/** What a client starts. */
export interface Command {
  words: string[];
  env: Record<string, string>;
  envFiles: string[];
}

export interface Flags {
  /** The values of every flag with one of these names. */
  all(...names: string[]): string[];
  /** From the first word that is no flag. */
  rest: string[];
}

/** Reads a launcher's own flags, which come before what it launches. */
export function leadingFlags(words: string[], takesValue: (flag: string) => boolean): Flags {
  const rest = [...words];
  const found: [string, string][] = [];
  while (rest[0]?.startsWith('-')) {
    const word = rest.shift() ?? '';
    if (word === '--') break;
    const [, flag = word, value] = /^(--[^= ]+|-[ev])[= ]?(?<=[= ]|^-[ev])(.+)$/s.exec(word) ?? [];
    found.push([flag, value ?? (takesValue(flag) ? (rest.shift() ?? '') : '')]);
  }
  return {
    rest,
    all: (...names) => found.filter(([flag]) => names.includes(flag)).map(([, value]) => value),
  };
}

export function splitLine(line: string): string[] {
  try {
    // A backslash before a letter is part of a Windows path.
    return split(line.replace(/\\(?=[\w.])/g, '\\\\'));
  } catch {
    throw new CannotHost('Its command has a quote that is not closed.');
  }
}

export const ownCode = () =>
  new CannotHost('It runs code from your machine. Run `berth deploy` in the folder of that code.');

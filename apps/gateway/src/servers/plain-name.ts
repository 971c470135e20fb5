import { hash } from 'node:crypto';

export const LONGEST_NAME = 60;

/** A name that every client accepts. A name that has to be shortened or changed ends in a digest, so that it stays unique. */
export function plainName(name: string): string {
  const plain = name.replace(/[^\w-]+/g, '_');
  if (plain === name && name.length <= LONGEST_NAME) return name;
  return `${plain.slice(0, LONGEST_NAME - 7)}_${hash('sha256', name).slice(0, 6)}`;
}

/** Whether `plainName` may have made this from another name. */
export const mayBeChanged = (name: string) => /_[0-9a-f]{6}$/.test(name);

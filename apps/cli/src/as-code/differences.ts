import { isDeepStrictEqual } from 'node:util';
import { isJsonObject } from '@berth/exact-json';

/** Without the keys that are undefined, at any depth. */
export function defined<T>(value: T): T {
  if (Array.isArray(value)) return value.map(defined) as T;
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return Object.fromEntries(entries.map(([key, each]) => [key, defined(each)])) as T;
}

export const isEmpty = (value: unknown) =>
  value === undefined || value === null || (typeof value === 'object' && Object.keys(value).length === 0);

export const unlessEmpty = <T>(value: T) => (isEmpty(defined(value)) ? undefined : (value ?? undefined));

const DEPTH = 2;

/** The paths at which two values differ, such as `vars.REGION`. They say nothing of the values. */
export function differences(live: unknown, wanted: unknown, path: string[] = []): string[] {
  const [before, after] = [defined(live), defined(wanted)];
  if (isDeepStrictEqual(before, after)) return [];
  const name = path.join('.');
  if (isJsonObject(before) && isJsonObject(after) && path.length < DEPTH)
    return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) =>
      differences(before[key], after[key], [...path, key]),
    );
  return [before === undefined ? `${name} (new)` : after === undefined ? `${name} (removed)` : name];
}

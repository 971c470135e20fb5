import { hash } from 'node:crypto';
import { isJsonObject } from '@berth/contracts';

const withSortedKeys = (_key: string, value: unknown) =>
  isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same for equal JSON values, in whatever order their keys were written. */
export const digestOf = (...values: unknown[]) =>
  hash('sha256', JSON.stringify(values, withSortedKeys), 'base64url');

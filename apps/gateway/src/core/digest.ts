import { hash } from 'node:crypto';
import { sortedJson } from '@berth/exact-json';

/** The same for equal JSON values. */
export const digestOf = (...values: unknown[]) => hash('sha256', sortedJson(values), 'base64url');

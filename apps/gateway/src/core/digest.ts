import { hash } from 'node:crypto';
import { sortedJson } from '@berth/exact-json';

/** Equal JSON values give equal digests, in any key order. */
export const digestOf = (...values: unknown[]) => hash('sha256', sortedJson(values), 'base64url');

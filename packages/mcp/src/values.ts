/** Checks on values from a server's code. None uses `instanceof`, which fails across test realms. */
import type { JsonObject } from './host.ts';

export type Awaitable<T> = T | Promise<T>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isPromise<T>(value: Awaitable<T>): value is Promise<T> {
  return typeof (value as { then?: unknown } | null | undefined)?.then === 'function';
}

/** The built-in kind of a value, such as `ArrayBuffer` or `AsyncGeneratorFunction`. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/** For "expected this, got that". Never shows text, which could be a secret. */
export function describeValue(value: unknown): string {
  if (typeof value === 'function') return value.name || 'an anonymous class';
  if (typeof value === 'string') return value ? 'a string' : 'an empty string';
  if (Array.isArray(value)) return 'an array';
  return isObject(value) ? 'an object' : String(value);
}

export function messageOf(thrown: unknown): string {
  if (!isObject(thrown)) return String(thrown);
  return typeof thrown.message === 'string' && thrown.message ? thrown.message : 'Failed without a message.';
}

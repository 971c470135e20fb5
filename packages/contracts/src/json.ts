import { z } from 'zod';
import { isExactNumber } from './exact-json.ts';

export type JsonObject = Record<string, unknown>;

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);

/** Checks the top level only: a record schema would copy every key, on every call. */
export const JsonObject = z.custom<JsonObject>(isJsonObject, 'must be an object');

/** Whether arrays and objects nest more than `levels` deep. Recursion stops at that depth. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null || isExactNumber(value)) return false;
  if (levels === 0) return true;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (nestsDeeperThan(child, levels - 1)) return true;
  }
  return false;
}

export const RpcError = z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() });
export type RpcError = z.infer<typeof RpcError>;

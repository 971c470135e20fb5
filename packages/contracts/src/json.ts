import { isExactNumber } from '@berth/exact-json';
import { z } from 'zod';

export type JsonObject = Record<string, unknown>;

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);

/** Checks the top level only: a record schema would copy every key, on every call. */
export const JsonObject = z.custom<JsonObject>(isJsonObject, 'must be an object');

export const RpcError = z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() });
export type RpcError = z.infer<typeof RpcError>;

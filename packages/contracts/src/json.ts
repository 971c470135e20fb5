import { isJsonObject } from '@berth/exact-json';
import { z } from 'zod';

export { isJsonObject };
export type JsonObject = Record<string, unknown>;

/** Checks the top level only: a record schema would copy every key, on every call. */
export const JsonObject = z.custom<JsonObject>(isJsonObject, 'must be an object');

export const RpcError = z.object({ code: z.int(), message: z.string(), data: z.unknown().optional() });
export type RpcError = z.infer<typeof RpcError>;

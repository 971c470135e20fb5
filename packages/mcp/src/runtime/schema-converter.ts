import type { JsonObject } from '../host.ts';
import type { ConverterOptions, Schema } from '../schema.ts';

/** The global under which a host may offer a `SchemaConverter`. The kit has no dependency to make one from. */
export const SCHEMA_CONVERTER = Symbol.for('berth.schema-converter');

/** Describes a zod schema that cannot describe itself. */
export type SchemaConverter = (
  schema: Schema,
  side: 'input' | 'output',
  options: ConverterOptions,
) => JsonObject;

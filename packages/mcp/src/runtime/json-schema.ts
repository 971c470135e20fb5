import type { JsonObject } from '../host.ts';
import type { Converter, Schema } from '../schema.ts';
import { describeValue, messageOf } from '../values.ts';
import { SCHEMA_CONVERTER, type SchemaConverter } from './schema-converter.ts';

const TARGET = 'draft-2020-12';

/** zod's options for types that JSON lacks: a date travels as a string, and the rest as anything. */
const LENIENT = {
  unrepresentable: 'any',
  override(node: { zodSchema: { _zod: { def: { type: string } } }; jsonSchema: JsonObject }) {
    if (node.zodSchema._zod.def.type === 'date')
      Object.assign(node.jsonSchema, { type: 'string', format: 'date-time' });
  },
};

/** `source` is the method that returned the schema, such as `EchoTool.schema()`. */
export function checkedSchema(source: string, schema: unknown): Schema {
  const standard = (schema as Partial<Schema> | null | undefined)?.['~standard'];
  if (typeof standard?.validate !== 'function')
    throw new TypeError(`${source} must give a schema such as z.object({}), not ${describeValue(schema)}.`);
  return schema as Schema;
}

function converterOf(source: string, schema: Schema, side: 'input' | 'output'): Converter {
  const { jsonSchema, vendor } = schema['~standard'];
  if (jsonSchema) return jsonSchema[side];
  const offered = Reflect.get(globalThis, SCHEMA_CONVERTER) as SchemaConverter | undefined;
  if (offered && vendor === 'zod') return (options) => offered(schema, side, options);
  throw new TypeError(
    `${source} gives a schema that cannot describe itself as JSON Schema. Import z from 'zod', version 4.2 or later.`,
  );
}

export function toJsonSchema(
  source: string,
  schema: Schema,
  side: 'input' | 'output',
  warnings: string[],
): JsonObject {
  const convert = converterOf(source, schema, side);
  let converted: JsonObject;
  try {
    converted = convert({ target: TARGET });
  } catch (strictError) {
    try {
      converted = convert({ target: TARGET, libraryOptions: LENIENT });
    } catch (cause) {
      throw new TypeError(`${source} has no JSON Schema: ${messageOf(cause)}`, { cause });
    }
    warnings.push(`${source} is described loosely to clients: ${messageOf(strictError)}`);
  }
  // MCP assumes this dialect, and older clients' validators refuse a schema that names it.
  const { $schema: _dialect, type = 'object', ...rest } = converted;
  if (type !== 'object')
    throw new TypeError(
      `${source} must describe an object, not ${JSON.stringify(type)}. Wrap it in z.object().`,
    );
  return { type, ...rest };
}

import { z } from 'zod';

/** Without `$schema`, since it is part of another document. */
export function jsonSchemaOf(schema: z.ZodType, options: z.core.ToJSONSchemaParams) {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, options);
  return converted;
}

import type { InspectorCall } from '@berth/contracts';
import { type Json, objectOf, objectsOf } from '../../api/json.ts';
import type { Item } from './items.ts';
import { expand, variablesOf } from './uri-template.ts';

const schemaOfTexts = (fields: Json[]): Json => ({
  type: 'object',
  properties: Object.fromEntries(
    fields.map(({ name, description }) => [name, { type: 'string', description }]),
  ),
  required: fields.filter(({ required }) => required).map(({ name }) => name),
});

/** Prompts and templates have no schema of their own, so they are given one, and share the tools' form. */
export function inputSchemaOf({ kind, key, definition }: Item): Json {
  if (kind === 'tool') return objectOf(definition.inputSchema);
  if (kind === 'prompt') return schemaOfTexts(objectsOf(definition.arguments));
  return schemaOfTexts(kind === 'template' ? variablesOf(key) : []);
}

export function requestFor({ kind, key }: Item, input: Json): InspectorCall {
  if (kind === 'tool') return { method: 'tools/call', params: { name: key, arguments: input } };
  if (kind === 'prompt') return { method: 'prompts/get', params: { name: key, arguments: input } };
  return { method: 'resources/read', params: { uri: kind === 'template' ? expand(key, input) : key } };
}

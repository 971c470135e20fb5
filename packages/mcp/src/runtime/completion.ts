import type { Call, JsonObject } from '../host.ts';
import { describeValue, isObject } from '../values.ts';
import type { Catalog } from './catalog.ts';
import { invalidParams, missingResource } from './protocol-errors.ts';

/** MCP's limit. */
const MOST_VALUES = 100;

async function referenced(catalog: Catalog, call: Call) {
  const { type, name, uri } = isObject(call.params.ref) ? call.params.ref : ({} as JsonObject);
  if (type === 'ref/prompt' && typeof name === 'string') {
    const prompt = catalog.prompts.get(name);
    if (prompt && (await prompt.isVisible(call))) return prompt;
    throw invalidParams(`Unknown prompt: ${name}`);
  }
  if (type === 'ref/resource' && typeof uri === 'string') {
    const resource = catalog.resources.get(uri);
    if (resource && (await resource.isVisible(call))) return resource;
    throw missingResource(uri);
  }
  throw invalidParams('params.ref must be a ref/prompt with a name, or a ref/resource with a uri.');
}

export async function complete(catalog: Catalog, call: Call): Promise<JsonObject> {
  const { argument, context } = call.params;
  if (!isObject(argument) || typeof argument.name !== 'string' || typeof argument.value !== 'string')
    throw invalidParams('params.argument needs a name and a value, both strings.');
  const filled = Object.entries(isObject(context) && isObject(context.arguments) ? context.arguments : {});
  const request = {
    argument: argument.name,
    value: argument.value,
    arguments: Object.fromEntries(
      filled.filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
    ),
  };

  const target = await referenced(catalog, call);
  const values = await target.suggest(request, call);
  if (!Array.isArray(values))
    throw new TypeError(`${target.className}.complete() returned ${describeValue(values)}, not an array.`);
  return {
    completion: {
      values: values.slice(0, MOST_VALUES).map(String),
      total: values.length,
      hasMore: values.length > MOST_VALUES,
    },
  };
}

import { isJsonObject, type JsonObject } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import { CliError, messageOf } from '../errors.ts';

/** The JSON types that a schema admits. Empty if it does not say. */
function typesOf(schema: unknown): string[] {
  if (!isJsonObject(schema)) return [];
  const { type, anyOf, oneOf, enum: values } = schema;
  if (type !== undefined) return [type].flat().map(String);
  if (Array.isArray(values)) return values.map((value) => typeof value);
  return [anyOf, oneOf].flat().flatMap(typesOf);
}

/** The schema decides, so that `zip=01234` and `version=1.10` stay text where text is wanted. */
export function valueOf(name: string, text: string, schema: unknown): unknown {
  const types = typesOf(schema);
  if (types.includes('string')) return text;
  try {
    return parseExact(text);
  } catch {
    if (types.length === 0) return text;
    throw new CliError(
      `${name} takes JSON of type ${[...new Set(types)].join(' or ')}, and its value is not JSON.`,
    );
  }
}

function parseObject(text: string): JsonObject {
  let value: unknown;
  try {
    value = parseExact(text);
  } catch (error) {
    const place = /at position \d+/.exec(messageOf(error))?.[0];
    throw new CliError(
      `The input is not JSON${place ? ` ${place}` : ''}. Put it in single quotes for the shell, or write name=value.`,
    );
  }
  if (isJsonObject(value)) return value;
  throw new CliError('The input must be a JSON object, such as {"city": "Oslo"}.');
}

/** Each word is a JSON object or `name=value`, and later ones win. */
export function toolInput(words: string[], inputSchema: { properties?: JsonObject } = {}): JsonObject {
  const entries = words.flatMap((word, index): [string, unknown][] => {
    if (/^\s*[{[]/.test(word)) return Object.entries(parseObject(word));
    const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (name) return [[name, valueOf(name, text, inputSchema.properties?.[name])]];
    throw new CliError(
      `Input number ${index + 1} is neither name=value nor a JSON object. Quote a value that has spaces.`,
    );
  });
  return Object.fromEntries(entries);
}

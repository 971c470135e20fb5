/**
 * The values that a request holds under sensitive keys. Code prints and throws them without their keys, so
 * they are hidden wherever they turn up in that call's records.
 */
import { isJsonObject, type JsonObject } from '@berth/contracts';
import { isExactNumber } from '@berth/exact-json';
import type { Scrubber } from '@berth/scrubber';
import { keysOf, type SensitiveKeys } from './sensitive-keys.ts';

/** Shorter ones occur by chance. */
const SHORTEST = 6;
const LONGEST = 4096;
/** Each value costs one more search of everything that the call records. */
const MOST_VALUES = 16;

function collect(value: unknown, isSensitive: boolean, keys: SensitiveKeys, found: Set<string>): void {
  if (found.size === MOST_VALUES) return;
  if (typeof value === 'object' && value !== null && !isExactNumber(value)) {
    const isList = Array.isArray(value);
    for (const [key, child] of Object.entries(value))
      collect(child, isSensitive || (!isList && keys.key.test(key)), keys, found);
  } else if (isSensitive) {
    const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    if (text.length >= SHORTEST && text.length <= LONGEST) found.add(text);
  }
}

/** What a URI has in the place of each of a template's variables. Undefined if it does not fit. */
export function variablesIn(uri: string, template: string): [name: string, value: string][] | undefined {
  const [first = '', ...rest] = template.split(/\{([^{}]*)\}/);
  if (!uri.startsWith(first)) return undefined;
  const variables: [string, string][] = [];
  let at = first.length;
  for (let index = 0; index < rest.length; index += 2) {
    const [name = '', literal = ''] = rest.slice(index, index + 2);
    const end = literal ? uri.indexOf(literal, at) : at + uri.slice(at).search(/[?#]|$/);
    if (end === -1) return undefined;
    variables.push([name.replace(/\*$/, ''), uri.slice(at, end).replace(/^[/.]/, '')]);
    at = end + literal.length;
  }
  return variables;
}

/** Whether these are the params of `completion/complete` for a sensitive argument, whose suggestions are sensitive too. */
export const completesSensitiveKey = ({ argument }: JsonObject, secrets: Scrubber) =>
  isJsonObject(argument) && typeof argument.name === 'string' && keysOf(secrets).key.test(argument.name);

/** `templates` are the server's, and say what the parts of a resource's URI are called. */
export function sensitiveValuesIn(params: JsonObject, secrets: Scrubber, templates: string[] = []): string[] {
  const keys = keysOf(secrets);
  const found = new Set<string>();
  collect(params.arguments, false, keys, found);
  const { uri, argument, context } = params;
  if (isJsonObject(context)) collect(context.arguments, false, keys, found);
  if (isJsonObject(argument)) collect(argument.value, completesSensitiveKey(params, secrets), keys, found);
  if (typeof uri === 'string') {
    for (const [name, value] of URL.parse(uri)?.searchParams ?? [])
      collect(value, keys.parameter.test(name), keys, found);
    for (const [name, value] of templates.flatMap((template) => variablesIn(uri, template) ?? []))
      collect(value, keys.key.test(name), keys, found);
  }
  return [...found];
}
